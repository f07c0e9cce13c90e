package io.github.jlic.models.latent;

import io.github.jlic.models.tensor.Tensor;

/** The means of a block of latent values, and the distribution of the symbols around them. */
public record Prediction(Tensor means, Distribution distribution) {}
