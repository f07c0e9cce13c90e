/** Reduces a graphic to fewer colours, so that the lossless coder can serve as a lossy one. Internal. */
@NullMarked
package io.github.jlic.codec.palette;

import org.jspecify.annotations.NullMarked;
