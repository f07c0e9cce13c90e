/** Training images: reading, holding out, cropping and drawing them. */
@NullMarked
package io.github.jlic.train.data;

import org.jspecify.annotations.NullMarked;
