/** Latent codecs: how a latent tensor becomes symbols and their distributions, written once for coding, training and search. */
@NullMarked
package io.github.jlic.models.latent;

import org.jspecify.annotations.NullMarked;
