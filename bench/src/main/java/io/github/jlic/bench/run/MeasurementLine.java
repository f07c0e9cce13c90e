package io.github.jlic.bench.run;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import io.github.jlic.codec.quality.Distortion;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** A measurement and its key as a line of JSON. */
record MeasurementLine(
        String key,
        int width,
        int height,
        long bytes,
        double encodingTime,
        double decodingTime,
        double mse,
        double lumaMse,
        @Nullable Double ssim,
        @Nullable Double msSsim,
        @Nullable Double ssimulacra2,
        @Nullable Double butteraugli) {
    private static final Gson GSON = new Gson();

    static String format(String key, Measurement measured) {
        Distortion distortion = measured.distortion();
        return GSON.toJson(new MeasurementLine(
                key,
                measured.width(),
                measured.height(),
                measured.bytes(),
                measured.encodingTime(),
                measured.decodingTime(),
                distortion.mse(),
                distortion.lumaMse(),
                orNull(distortion.ssim()),
                orNull(distortion.msSsim()),
                orNull(measured.ssimulacra2()),
                orNull(measured.butteraugli())));
    }

    /** Nothing for a line that is empty or unfinished. */
    static Optional<MeasurementLine> parse(String text) {
        try {
            return Optional.ofNullable(GSON.fromJson(text, MeasurementLine.class))
                    .filter(line -> line.key != null);
        } catch (JsonParseException _) {
            return Optional.empty();
        }
    }

    Measurement measurement() {
        var distortion = new Distortion(mse, lumaMse, optional(ssim), optional(msSsim));
        return new Measurement(
                width,
                height,
                bytes,
                encodingTime,
                decodingTime,
                distortion,
                optional(ssimulacra2),
                optional(butteraugli));
    }

    private static @Nullable Double orNull(OptionalDouble value) {
        return value.isPresent() ? value.getAsDouble() : null;
    }

    private static OptionalDouble optional(@Nullable Double value) {
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }
}
