/** Optimisers, with their state in named tensors that a checkpoint can hold. */
@NullMarked
package io.github.jlic.train.optim;

import org.jspecify.annotations.NullMarked;
