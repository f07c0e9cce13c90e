/** Codes pictures to the very streams that CompressAI makes of them: in floats, with its tables and its coder. */
@NullMarked
package io.github.jlic.models.compatible;

import org.jspecify.annotations.NullMarked;
