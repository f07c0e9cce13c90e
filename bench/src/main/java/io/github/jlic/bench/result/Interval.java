package io.github.jlic.bench.result;

/** A 95% confidence interval. */
public record Interval(double low, double high) {}
