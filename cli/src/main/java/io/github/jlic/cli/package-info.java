/** The jlic command. */
@NullMarked
package io.github.jlic.cli;

import org.jspecify.annotations.NullMarked;
