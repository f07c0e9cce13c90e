/** The .jlic format, image input and output, and the public API. */
@NullMarked
package io.github.jlic.codec;

import org.jspecify.annotations.NullMarked;
