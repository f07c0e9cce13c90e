/** Reads and writes the files of CompressAI's {@code examples/codec.py}. */
@NullMarked
package io.github.jlic.codec.compressai;

import org.jspecify.annotations.NullMarked;
