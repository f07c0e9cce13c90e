/** CompressAI's pretrained models: their list, and the one network call that jlic can make. */
@NullMarked
package io.github.jlic.compressai.zoo;

import org.jspecify.annotations.NullMarked;
