/** Spreads independent work over threads. Internal. */
@NullMarked
package io.github.jlic.codec.parallel;

import org.jspecify.annotations.NullMarked;
