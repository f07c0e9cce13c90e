/** What the command and the Spark job share: options, the wording of errors, and the conversion of one file. */
@NullMarked
package io.github.jlic.batch;

import org.jspecify.annotations.NullMarked;
