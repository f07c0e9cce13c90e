/** The lossless coder: prediction, repeats and palettes over rANS, in integers only. Internal. */
@NullMarked
package io.github.jlic.codec.lossless;

import org.jspecify.annotations.NullMarked;
