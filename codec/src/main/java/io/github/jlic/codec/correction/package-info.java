/** The residual that bounds the error of the learned layer. Internal. */
@NullMarked
package io.github.jlic.codec.correction;

import org.jspecify.annotations.NullMarked;
