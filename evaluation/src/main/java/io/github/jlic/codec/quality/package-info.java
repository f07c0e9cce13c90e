/** Quality metrics of a picture against its original, rate-distortion curves, and the distance between two curves. */
@NullMarked
package io.github.jlic.codec.quality;

import org.jspecify.annotations.NullMarked;
