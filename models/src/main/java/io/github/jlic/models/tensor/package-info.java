/** A thin tensor layer, and the only code that touches DJL. It uses only those parts that keep gradients and memory right. */
@NullMarked
package io.github.jlic.models.tensor;

import org.jspecify.annotations.NullMarked;
