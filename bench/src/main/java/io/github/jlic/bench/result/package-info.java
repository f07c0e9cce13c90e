/** Results in CompressAI's schema, and their comparison. */
@NullMarked
package io.github.jlic.bench.result;

import org.jspecify.annotations.NullMarked;
