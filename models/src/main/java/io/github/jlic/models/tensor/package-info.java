/** Tensors and their named operations, on whichever {@link io.github.jlic.models.tensor.Backend} runs them. */
@NullMarked
package io.github.jlic.models.tensor;

import org.jspecify.annotations.NullMarked;
