package io.github.jlic.bench.run;

import io.github.jlic.bench.codecs.Butteraugli;
import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.codecs.SourcePicture;
import io.github.jlic.codec.image.Picture;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All measurements of one image as lines of JSON, for a benchmark whose images are measured on different machines. */
public final class ImageSheet {
    private ImageSheet() {}

    /** Takes a picture through every setting of the codecs, on the calling thread. */
    public static String measure(Picture picture, List<Codec> codecs) throws IOException {
        StringBuilder sheet = new StringBuilder();
        Optional<Butteraugli> butteraugli = Butteraugli.installed();
        try (var source = new SourcePicture(picture)) {
            for (Codec codec : codecs) {
                for (String setting : codec.settings()) {
                    Measurement measured = Measurement.of(source, codec.coder().run(source, setting), butteraugli);
                    sheet.append(MeasurementLine.format(codec.id() + " " + setting, measured))
                            .append('\n');
                }
            }
        }
        return sheet.toString();
    }

    /** Reads what {@link #measure} gave for the same codecs. */
    public static Run.Image read(String image, String sheet, List<Codec> codecs) throws IOException {
        Map<String, Measurement> byKey = new LinkedHashMap<>();
        sheet.lines()
                .flatMap(line -> MeasurementLine.parse(line).stream())
                .forEach(line -> byKey.put(line.key(), line.measurement()));
        Map<String, List<Measurement>> sweeps = new LinkedHashMap<>();
        for (Codec codec : codecs) {
            List<Measurement> sweep = new ArrayList<>();
            for (String setting : codec.settings()) {
                Measurement measured = byKey.get(codec.id() + " " + setting);
                if (measured == null) {
                    throw new IOException("the measurements of " + image + " are damaged");
                }
                sweep.add(measured);
            }
            sweeps.put(codec.id(), sweep);
        }
        return new Run.Image(image, sweeps);
    }
}
