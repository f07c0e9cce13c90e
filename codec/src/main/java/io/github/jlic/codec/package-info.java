/** The public API: start at {@link io.github.jlic.codec.Jlic}. */
@NullMarked
package io.github.jlic.codec;

import org.jspecify.annotations.NullMarked;
