package io.github.jlic.codec.image;

import static io.github.jlic.codec.image.Tools.rgba;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import io.github.jlic.codec.image.Metadata.Kind;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PictureTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13})
    void showsWhatEveryTypeOfSubImageShows(int type) {
        BufferedImage whole = new BufferedImage(19, 11, type);
        whole.setRGB(0, 0, 19, 11, new Random(type).ints(19 * 11).toArray(), 0, 19);
        for (BufferedImage image : new BufferedImage[] {whole, whole.getSubimage(3, 2, 9, 7)}) {
            BufferedImage back = Picture.of(image).toImage();
            for (int y = 0; y < image.getHeight(); y++) {
                for (int x = 0; x < image.getWidth(); x++) {
                    for (int shift = 0; shift < 32; shift += 8) {
                        assertThat(back.getRGB(x, y) >> shift & 0xFF)
                                .isCloseTo(image.getRGB(x, y) >> shift & 0xFF, within(1));
                    }
                }
            }
        }
    }

    @Test
    void keepsTheLevelsOfGrey() {
        BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_GRAY);
        image.getRaster().setSample(0, 0, 0, 77);
        Picture picture = Picture.of(image);
        assertThat(picture.readRgb(0, 0, 1, 1)).containsExactly(77, 77, 77);
        assertThat(picture.metadata()).isEqualTo(Metadata.NONE);
    }

    @Test
    void givesStandardImageTypes() {
        assertThat(typeOf(false, false, 8)).isEqualTo(BufferedImage.TYPE_3BYTE_BGR);
        assertThat(typeOf(false, true, 8)).isEqualTo(BufferedImage.TYPE_4BYTE_ABGR);
        assertThat(typeOf(true, false, 8)).isEqualTo(BufferedImage.TYPE_BYTE_GRAY);
        assertThat(typeOf(true, false, 16)).isEqualTo(BufferedImage.TYPE_USHORT_GRAY);
    }

    @Test
    void turnsFloatsInAnotherSpaceIntoSixteenBitsAndAProfile() {
        ColorModel model = new ComponentColorModel(
                ColorSpace.getInstance(ColorSpace.CS_LINEAR_RGB),
                false,
                false,
                Transparency.OPAQUE,
                DataBuffer.TYPE_FLOAT);
        BufferedImage image = new BufferedImage(model, model.createCompatibleWritableRaster(1, 1), false, null);
        image.getRaster().setPixel(0, 0, new float[] {0, 0.2f, 1});
        Picture picture = Picture.of(image);
        assertThat(picture.read(0, 0, 1, 1)).containsExactly(0, 13_107, 65_535);
        assertThat(picture.metadata().kinds()).containsExactly(Kind.ICC);
        assertThat(picture.toImage().getRGB(0, 0) >> 8 & 0xFF).isCloseTo(124, within(1));
    }

    @Test
    void viewsShareSamplesAndCopiesDoNot() {
        Picture picture = TestFiles.noise(new PictureLayout(6, 5, false, true, 8));
        Picture copy = picture.copy();
        assertThat(rgba(Picture.of(picture.upright(7).toImage()))).isEqualTo(rgba(picture.upright(7)));
        picture.crop(2, 1, 3, 3).write(1, 1, 1, 1, new int[] {1, 2, 3, 4});
        assertThat(picture.toImage().getRGB(3, 2)).isEqualTo(0x04010203);
        assertThat(copy.read(3, 2, 1, 1)).isNotEqualTo(picture.read(3, 2, 1, 1));
        assertThatExceptionOfType(IndexOutOfBoundsException.class).isThrownBy(() -> picture.read(4, 0, 3, 1));
    }

    private static int typeOf(boolean grey, boolean alpha, int depth) {
        return Picture.blank(new PictureLayout(2, 2, grey, alpha, depth))
                .toImage()
                .getType();
    }
}
