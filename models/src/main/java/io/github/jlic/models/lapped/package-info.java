/** The default architecture: a lapped transform with gated blocks, and a ten-pass context model. */
@NullMarked
package io.github.jlic.models.lapped;

import org.jspecify.annotations.NullMarked;
