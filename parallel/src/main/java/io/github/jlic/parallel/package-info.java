/** Spreads work over threads, and stops it on request. Internal. */
@NullMarked
package io.github.jlic.parallel;

import org.jspecify.annotations.NullMarked;
