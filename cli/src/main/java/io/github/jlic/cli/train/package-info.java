/** The train command. */
@NullMarked
package io.github.jlic.cli.train;

import org.jspecify.annotations.NullMarked;
