/** Measures codecs on a data set and keeps what is finished. */
@NullMarked
package io.github.jlic.bench.run;

import org.jspecify.annotations.NullMarked;
