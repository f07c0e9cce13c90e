/** The codecs under test: ours, those of ImageIO, and programs that are declared in TOML. */
@NullMarked
package io.github.jlic.bench.codecs;

import org.jspecify.annotations.NullMarked;
