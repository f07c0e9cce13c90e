package io.github.jlic.codec.image;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** ImageMagick, exiftool and cwebp, as independent readers and writers. */
final class Tools {
    private Tools() {}

    /** Runs a program and returns its output. Strings are split at spaces, and paths are not. */
    static byte[] run(Object... words) throws IOException {
        List<String> command = new ArrayList<>();
        for (Object word : words) {
            command.addAll(word instanceof String text ? List.of(text.split(" ", -1)) : List.of(word.toString()));
        }
        Process process;
        try {
            process = new ProcessBuilder(command).start();
        } catch (IOException missing) {
            assertThat(Boolean.getBoolean("jlic.shared.required"))
                    .as(missing.getMessage())
                    .isFalse();
            return abort(command.get(0) + " is not installed");
        }
        byte[] output = process.getInputStream().readAllBytes();
        String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue())
                .as("%s: %s", command, errors)
                .isZero();
        return output;
    }

    static String text(Object... words) throws IOException {
        return new String(run(words), UTF_8).strip();
    }

    /** The upright samples of a file as 16-bit RGBA, after the given operations. */
    static int[] magick(Path file, Object... operations) throws IOException {
        List<Object> words = new ArrayList<>(List.of("convert", file));
        words.addAll(List.of(operations));
        words.add("-auto-orient -set colorspace sRGB -depth 16 -endian MSB rgba:-");
        ByteBuffer bytes = ByteBuffer.wrap(run(words.toArray()));
        int[] samples = new int[bytes.remaining() / 2];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = bytes.getChar();
        }
        return samples;
    }

    static int[] rgba(Picture picture) {
        return picture.withLayout(new PictureLayout(picture.width(), picture.height(), false, true, 16))
                .read(0, 0, picture.width(), picture.height());
    }

    /** In 8-bit levels, leaving out the colour of pixels that are fully transparent. */
    record Difference(double peak, double rms) {
        static Difference of(int[] a, int[] b) {
            assertThat(a.length).as("samples").isEqualTo(b.length);
            double peak = 0;
            double squares = 0;
            for (int i = 0; i < a.length; i++) {
                double error = a[i | 3] == 0 && b[i | 3] == 0 ? 0 : Math.abs(a[i] - b[i]) / 257.0;
                peak = Math.max(peak, error);
                squares += error * error;
            }
            return new Difference(peak, Math.sqrt(squares / (a.length * 0.75)));
        }
    }
}
