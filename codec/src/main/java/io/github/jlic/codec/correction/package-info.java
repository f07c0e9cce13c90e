/** What is added to a model's picture: fine detail, and the residual that bounds its error. Internal. */
@NullMarked
package io.github.jlic.codec.correction;

import org.jspecify.annotations.NullMarked;
