package io.github.jlic.bench.run;

import io.github.jlic.bench.codecs.Coder.RoundTrip;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.quality.Distortion;
import java.io.IOException;

/** One image through one codec at one setting. Times are in seconds. */
public record Measurement(
        int width, int height, long bytes, double encodingTime, double decodingTime, Distortion distortion) {
    static Measurement of(Picture original, RoundTrip trip) throws IOException {
        Picture decoded = trip.decoded();
        if (decoded.width() != original.width() || decoded.height() != original.height()) {
            throw new IOException("the decoder gave back %dx%d pixels instead of %dx%d"
                    .formatted(decoded.width(), decoded.height(), original.width(), original.height()));
        }
        return new Measurement(
                original.width(),
                original.height(),
                trip.bytes(),
                trip.encodingTime(),
                trip.decodingTime(),
                Distortion.between(original, decoded));
    }

    public double bpp() {
        return 8.0 * bytes / width / height;
    }
}
