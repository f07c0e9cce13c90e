/** Makes CompressAI's checkpoints and zoo models of jlic. Internal. */
@NullMarked
package io.github.jlic.compressai;

import org.jspecify.annotations.NullMarked;
