/** Rate-distortion benchmarks against other codecs. */
@NullMarked
package io.github.jlic.bench;

import org.jspecify.annotations.NullMarked;
