/** Tables, plots and the page. */
@NullMarked
package io.github.jlic.bench.report;

import org.jspecify.annotations.NullMarked;
