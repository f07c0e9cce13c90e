package io.github.jlic.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.result.Sweep;
import io.github.jlic.bench.run.Measurement;
import io.github.jlic.bench.run.Run;
import io.github.jlic.codec.quality.Metric;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Every measurement of a run as CSV. */
final class ImageTable {
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]|[\\t\\r]");
    private static final Pattern NUMBER = Pattern.compile("-?[\\d.]+");

    private ImageTable() {}

    static void write(Run run, OutputStream out) throws IOException {
        var csv = new CSVPrinter(new OutputStreamWriter(out, UTF_8), CSVFormat.RFC4180);
        for (String heading : List.of("image", "width", "height", "codec", "setting", "bytes", Sweep.BPP)) {
            csv.print(heading);
        }
        for (Metric metric : Metric.values()) {
            csv.print(metric.key());
        }
        csv.printRecord(Sweep.ENCODING_TIME, Sweep.DECODING_TIME);
        for (Run.Image image : run.images()) {
            for (Codec codec : run.codecs()) {
                List<Measurement> sweep = image.sweeps().getOrDefault(codec.id(), List.of());
                for (int i = 0; i < sweep.size(); i++) {
                    row(csv, image.name(), codec.id(), codec.settings().get(i), sweep.get(i));
                }
            }
        }
        csv.flush();
    }

    private static void row(CSVPrinter csv, String image, String codec, String setting, Measurement measured)
            throws IOException {
        List<Object> cells = List.of(
                text(image),
                measured.width(),
                measured.height(),
                codec,
                text(setting),
                measured.bytes(),
                measured.bpp());
        for (Object cell : cells) {
            csv.print(cell);
        }
        for (Metric metric : Metric.values()) {
            OptionalDouble value = measured.value(metric);
            csv.print(value.isPresent() ? value.getAsDouble() : "");
        }
        csv.printRecord(measured.encodingTime(), measured.decodingTime());
    }

    /** A spreadsheet would run a name that starts like a formula. */
    private static String text(String cell) {
        return FORMULA.matcher(cell).lookingAt() && !NUMBER.matcher(cell).matches() ? "'" + cell : cell;
    }
}
