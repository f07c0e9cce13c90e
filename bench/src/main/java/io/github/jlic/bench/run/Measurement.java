package io.github.jlic.bench.run;

import io.github.jlic.codec.quality.Distortion;

/** One image through one codec at one setting. Times are in seconds. */
public record Measurement(
        int width, int height, long bytes, double encodingTime, double decodingTime, Distortion distortion) {
    public double bpp() {
        return 8.0 * bytes / width / height;
    }
}
