/** Differentiable measures of quality, for the search and for training. Internal. */
@NullMarked
package io.github.jlic.codec.loss;

import org.jspecify.annotations.NullMarked;
