package io.github.jlic.codec.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.parallel.Workers;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Ssimulacra2Test {
    private static final Workers ONE = new Workers(1);

    private interface Samples {
        int at(int x, int y, int channel);
    }

    @Test
    void matchesCloudinarysProgram() throws IOException {
        Path file = SharedData.path("reference/perceptual/pairs.json");
        JsonArray pairs = JsonParser.parseString(Files.readString(file)).getAsJsonArray();
        assertThat(pairs).hasSize(7);
        for (JsonElement element : pairs) {
            JsonObject pair = element.getAsJsonObject();
            Picture original =
                    Pictures.read(file.resolveSibling(pair.get("original").getAsString()));
            Picture decoded =
                    Pictures.read(file.resolveSibling(pair.get("decoded").getAsString()));
            assertThat(score(original, decoded))
                    .as("%s", pair)
                    .isCloseTo(pair.get("ssimulacra2").getAsDouble(), within(0.05));
        }
    }

    /** On its side the picture is one strip, and the metric treats rows and columns alike. */
    @ParameterizedTest
    @ValueSource(ints = {513, 545, 1024, 1187})
    void stripsLeaveNoSeams(int height) {
        Samples a = texture(0);
        Samples b = texture(9);
        PictureLayout tall = PictureLayout.rgb(131, height);
        PictureLayout wide = PictureLayout.rgb(height, 131);
        double score = score(picture(tall, a), picture(tall, b));
        assertThat(score(picture(wide, (x, y, c) -> a.at(y, x, c)), picture(wide, (x, y, c) -> b.at(y, x, c))))
                .isCloseTo(score, within(0.002));
        assertThat(Ssimulacra2.score(picture(tall, a), picture(tall, b), new Workers(3)))
                .hasValue(score);
    }

    @Test
    void greyDepthAndOpaqueAlphaChangeNothing() {
        Samples a = texture(0);
        Samples b = texture(9);
        PictureLayout rgb = PictureLayout.rgb(40, 30);
        Picture distorted = picture(rgb, (x, y, _) -> b.at(x, y, 0));
        Picture deep =
                picture(new PictureLayout(40, 30, true, true, 16), (x, y, c) -> 257 * (c == 0 ? a.at(x, y, 0) : 255));
        assertThat(score(deep, distorted))
                .isEqualTo(score(picture(rgb, (x, y, _) -> a.at(x, y, 0)), distorted))
                .isLessThan(99);
    }

    @Test
    void hiddenColourDoesNotCountButAlphaOfAnyShadeDoes() {
        var layout = new PictureLayout(32, 32, true, true, 8);
        Picture clear = picture(layout, (_, _, _) -> 0);
        assertThat(score(clear, picture(layout, (x, y, c) -> c == 0 ? x * y % 256 : 0)))
                .isEqualTo(100);
        for (int shade : new int[] {0, 26, 128, 230, 255}) {
            assertThat(score(clear, picture(layout, (x, _, c) -> c == 0 ? shade : x / 16 * 255)))
                    .isLessThan(50);
        }
    }

    @Test
    void needsEightPixelsASide() {
        Picture picture = picture(PictureLayout.rgb(8, 8), texture(0));
        assertThat(score(picture, picture)).isEqualTo(100);
        Picture narrow = picture.crop(0, 0, 7, 8);
        assertThat(Ssimulacra2.score(narrow, narrow, ONE)).isEmpty();
    }

    private static double score(Picture original, Picture distorted) {
        return Ssimulacra2.score(original, distorted, ONE).orElseThrow();
    }

    /** Waves, with errors up to {@code noise} in blocks of every size. */
    private static Samples texture(int noise) {
        int[] errors = new Random(1).ints(9973, -noise, noise + 1).toArray();
        return (x, y, c) -> {
            int value = (int) (128 + 50 * Math.sin(x / 7.0 + c) * Math.cos(y / 23.0));
            for (int shift = 0; shift < 6; shift += 2) {
                value += errors[((x >> shift) * 1201 + (y >> shift) * 3 + c) % errors.length];
            }
            return value;
        };
    }

    private static Picture picture(PictureLayout layout, Samples samples) {
        int channels = layout.channels();
        int[] all = new int[layout.width() * layout.height() * channels];
        for (int i = 0; i < all.length; i++) {
            all[i] = samples.at(i / channels % layout.width(), i / channels / layout.width(), i % channels);
        }
        Picture picture = Picture.blank(layout);
        picture.write(0, 0, layout.width(), layout.height(), all);
        return picture;
    }
}
