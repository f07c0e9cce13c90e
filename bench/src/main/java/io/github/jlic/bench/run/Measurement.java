package io.github.jlic.bench.run;

import io.github.jlic.bench.codecs.Butteraugli;
import io.github.jlic.bench.codecs.Coder.RoundTrip;
import io.github.jlic.bench.codecs.SourcePicture;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.quality.Distortion;
import io.github.jlic.codec.quality.Metric;
import io.github.jlic.codec.quality.Ssimulacra2;
import io.github.jlic.parallel.Workers;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalDouble;

/** One image through one codec at one setting. Times are in seconds. */
public record Measurement(
        int width,
        int height,
        long bytes,
        double encodingTime,
        double decodingTime,
        Distortion distortion,
        OptionalDouble ssimulacra2,
        OptionalDouble butteraugli) {
    static Measurement of(SourcePicture source, RoundTrip trip, Optional<Butteraugli> butteraugli) throws IOException {
        Picture original = source.picture();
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
                Distortion.between(original, decoded),
                Ssimulacra2.score(original, decoded, new Workers(1)),
                butteraugli.isPresent() ? butteraugli.get().between(source, decoded) : OptionalDouble.empty());
    }

    /** Empty if the image is too small for the metric, or if that was not measured. */
    public OptionalDouble value(Metric metric) {
        return switch (metric) {
            case SSIMULACRA2 -> ssimulacra2;
            case BUTTERAUGLI -> butteraugli;
            default -> metric.of(distortion);
        };
    }

    public double bpp() {
        return 8.0 * bytes / width / height;
    }
}
