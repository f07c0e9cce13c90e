/** The commands that list, fetch, describe and convert models. */
@NullMarked
package io.github.jlic.cli.models;

import org.jspecify.annotations.NullMarked;
