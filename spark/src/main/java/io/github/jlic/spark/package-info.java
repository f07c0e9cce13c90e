/** The job for {@code spark-submit}. docs/scaling.md is its manual. */
@NullMarked
package io.github.jlic.spark;

import org.jspecify.annotations.NullMarked;
