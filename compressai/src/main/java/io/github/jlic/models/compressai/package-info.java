/** The architectures of CompressAI, under its names for them and for their tensors. docs/compressai.md lists them. */
@NullMarked
package io.github.jlic.models.compressai;

import org.jspecify.annotations.NullMarked;
