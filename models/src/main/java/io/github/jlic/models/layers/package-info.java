/** The parts that networks are built from, and the kinds of arithmetic they run in. */
@NullMarked
package io.github.jlic.models.layers;

import org.jspecify.annotations.NullMarked;
