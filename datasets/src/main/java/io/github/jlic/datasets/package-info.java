/** Collections of files, in a folder or an archive, read one at a time. */
@NullMarked
package io.github.jlic.datasets;

import org.jspecify.annotations.NullMarked;
