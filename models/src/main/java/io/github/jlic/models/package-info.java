/** Compression networks on DJL. */
@NullMarked
package io.github.jlic.models;

import org.jspecify.annotations.NullMarked;
