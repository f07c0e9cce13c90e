/** The ImageIO plug-in for the format name {@code jlic}. It registers itself, and loads the engine only to code. */
@NullMarked
package io.github.jlic.codec.imageio;

import org.jspecify.annotations.NullMarked;
