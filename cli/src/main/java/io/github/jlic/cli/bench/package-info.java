/** The commands that measure: bench, compare, bd and plot. */
@NullMarked
package io.github.jlic.cli.bench;

import org.jspecify.annotations.NullMarked;
