/** Trellis-coded quantisation: the same error as rounding, in fewer bits. */
@NullMarked
package io.github.jlic.entropy.trellis;

import org.jspecify.annotations.NullMarked;
