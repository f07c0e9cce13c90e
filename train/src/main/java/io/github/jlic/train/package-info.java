/** Training and fine-tuning of models. */
@NullMarked
package io.github.jlic.train;

import org.jspecify.annotations.NullMarked;
