/** Tensors as files hold them. Nothing here loads the engine. */
@NullMarked
package io.github.jlic.models.weights;

import org.jspecify.annotations.NullMarked;
