package io.github.jlic.codec;

import io.github.jlic.codec.format.Content;
import java.util.OptionalDouble;

/**
 * An encoding through a model.
 *
 * @param quality that which it was made for, which near the top is more than its model was given
 * @param size that of its whole file
 * @param error the sum of squares over the colour channels; known wherever the target or a rival needs it
 * @param value what the target's gauge reads, if it has one
 */
record Trial(int quality, Content.Learned content, long size, OptionalDouble error, OptionalDouble value) {}
