/** An rANS coder whose streams are those of CompressAI, bit for bit. docs/compressai.md describes them. */
@NullMarked
package io.github.jlic.entropy.compressai;

import org.jspecify.annotations.NullMarked;
