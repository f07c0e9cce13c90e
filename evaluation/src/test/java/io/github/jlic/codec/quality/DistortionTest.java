package io.github.jlic.codec.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class DistortionTest {
    @Test
    void matchesPytorchMsssim() throws IOException {
        JsonArray pairs = JsonParser.parseString(Files.readString(SharedData.path("reference/metrics/pairs.json")))
                .getAsJsonArray();
        assertThat(pairs).hasSize(8);
        for (JsonElement element : pairs) {
            JsonObject pair = element.getAsJsonObject();
            Distortion distortion = Distortion.between(read(pair, "reference"), read(pair, "distorted"));
            assertThat(distortion.mse()).isCloseTo(pair.get("mse").getAsDouble(), within(1e-9));
            JsonElement psnr = pair.get("psnr-rgb");
            assertThat(Metric.PSNR_RGB.of(distortion))
                    .hasValueCloseTo(psnr.isJsonNull() ? Double.POSITIVE_INFINITY : psnr.getAsDouble(), within(1e-5));
            JsonElement msSsim = pair.get("ms-ssim-rgb-float64");
            if (msSsim.isJsonNull()) {
                assertThat(distortion.msSsim()).isEmpty();
            } else {
                // The reference rounds its window to floats, which moves its values by about 1e-6.
                assertThat(distortion.msSsim()).as("%s", pair).hasValueCloseTo(msSsim.getAsDouble(), within(5e-6));
            }
        }
    }

    @Test
    void ssimOfOneWindowMatchesItsDefinition() {
        var random = new Random(1);
        int[] a = random.ints(11 * 11, 100, 200).toArray();
        int[] b = random.ints(11 * 11, 0, 60).toArray();
        double total = 0;
        double[] moments = new double[5];
        for (int i = 0; i < a.length; i++) {
            b[i] += a[i] / 2;
            int row = i / 11;
            double weight = Math.exp(-(Math.pow(i % 11 - 5, 2) + Math.pow(row - 5, 2)) / 4.5);
            int[] terms = {a[i], b[i], a[i] * a[i], b[i] * b[i], a[i] * b[i]};
            total += weight;
            for (int m = 0; m < 5; m++) {
                moments[m] += weight * terms[m];
            }
        }
        double product = moments[0] * moments[1] / (total * total);
        double squares = (moments[0] * moments[0] + moments[1] * moments[1]) / (total * total);
        double luminance = (2 * product + 6.5025) / (squares + 6.5025);
        double structure = (2 * (moments[4] / total - product) + 58.5225)
                / ((moments[2] + moments[3]) / total - squares + 58.5225);
        var grey = new PictureLayout(11, 11, true, false, 8);
        assertThat(Distortion.between(picture(grey, a), picture(grey, b)).ssim())
                .hasValueCloseTo(luminance * structure, within(1e-5));
    }

    @Test
    void onePixelHasErrorsButNoSimilarity() {
        PictureLayout pixel = PictureLayout.rgb(1, 1);
        Distortion distortion = Distortion.between(picture(pixel, 0, 10, 0), picture(pixel, 0, 0, 0));
        assertThat(distortion.mse()).isCloseTo(100 / 3.0, within(1e-9));
        assertThat(distortion.lumaMse()).isCloseTo(7.152 * 7.152, within(1e-9));
        assertThat(distortion.ssim()).isEmpty();
        assertThat(distortion.msSsim()).isEmpty();
    }

    @Test
    void depthAndHiddenColourDoNotCountButTransparencyDoes() {
        Picture deep = picture(new PictureLayout(2, 1, true, true, 16), 100 * 257, 65535, 12345, 0);
        Picture flat = picture(PictureLayout.rgb(2, 1), 100, 100, 100, 255, 255, 255);
        assertThat(Distortion.between(deep, flat).identical()).isTrue();
        assertThat(Flattening.toRgb8(deep).read(0, 0, 2, 1)).isEqualTo(flat.read(0, 0, 2, 1));
    }

    @Test
    void sizesMustAgree() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Distortion.between(
                        Picture.blank(PictureLayout.rgb(2, 3)), Picture.blank(PictureLayout.rgb(3, 2))))
                .withMessageContaining("2x3 and 3x2");
    }

    private static Picture picture(PictureLayout layout, int... samples) {
        Picture picture = Picture.blank(layout);
        picture.write(0, 0, layout.width(), layout.height(), samples);
        return picture;
    }

    private static Picture read(JsonObject pair, String role) throws IOException {
        String name = pair.get(role).getAsString();
        return Picture.of(
                ImageIO.read(SharedData.path("reference/metrics/" + name).toFile()));
    }
}
