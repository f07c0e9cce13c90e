/** Turns pixels into rANS streams and back with a model. */
@NullMarked
package io.github.jlic.models.coding;

import org.jspecify.annotations.NullMarked;
