/** The options and the printed table of a benchmark, for the command and the Spark job. */
@NullMarked
package io.github.jlic.batch.bench;

import org.jspecify.annotations.NullMarked;
