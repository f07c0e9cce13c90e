/** Reads the tensors of PyTorch checkpoints, as data only. Nothing here loads the engine. */
@NullMarked
package io.github.jlic.compressai.checkpoint;

import org.jspecify.annotations.NullMarked;
