/** The .jlic container, as docs/format.md describes it. Internal. */
@NullMarked
package io.github.jlic.codec.format;

import org.jspecify.annotations.NullMarked;
