/** Pictures in memory, and the ordinary image files that they come from and go to. */
@NullMarked
package io.github.jlic.codec.image;

import org.jspecify.annotations.NullMarked;
