package io.github.jlic.codec.imageio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.github.jlic.codec.JlicInfo;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.testing.ChildJvm;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import javax.imageio.IIOImage;
import javax.imageio.IIOParam;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PluginTest {
    @TempDir
    Path folder;

    @Test
    void justWorksAndTellsTheSizeWithoutTheEngine() throws IOException, InterruptedException {
        File file = folder.resolve("image.jlic").toFile();
        assertThat(ImageIO.write(noise(BufferedImage.TYPE_INT_RGB), "jlic", file))
                .isTrue();
        assertThat(JlicInfo.read(file.toPath()).quality()).hasValue(60);
        assertThat(ImageIO.read(file).getRaster().getBounds()).isEqualTo(new Rectangle(50, 40));
        assertThat(new ChildJvm(List.of("-Xlog:class+load"), Map.of()).run(PrintSize.class, file.toString()))
                .contains("size 50x40")
                .doesNotContain("ai.djl");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13})
    void keepsSubImagesOfEveryTypeAtFullQuality(int type) throws IOException {
        BufferedImage image = noise(type).getSubimage(7, 5, 30, 20);
        BufferedImage back = ImageIO.read(new ByteArrayInputStream(write(image, "jlic", quality(1))));
        assertThat(samples(back)).isEqualTo(samples(image));
    }

    @Test
    void takesTheCompressionQuality() throws IOException {
        BufferedImage image = noise(BufferedImage.TYPE_3BYTE_BGR);
        assertThat(JlicInfo.read(write(image, "jlic", quality(0.35f))).quality())
                .hasValue(35);
        assertThat(JlicInfo.read(write(image, "jlic", param -> param.setCompressionMode(ImageWriteParam.MODE_EXPLICIT)))
                        .quality())
                .hasValue(60);
    }

    @Test
    void selectsPixelsAsThePngPluginDoes() throws IOException {
        BufferedImage image = noise(BufferedImage.TYPE_4BYTE_ABGR);
        byte[] png = write(image, "png", param -> {});
        int[] expected = samples(read(png, PluginTest::choosePart));
        assertThat(samples(read(write(image, "jlic", quality(1)), PluginTest::choosePart)))
                .isEqualTo(expected);
        assertThat(samples(read(write(image, "jlic", quality(1).andThen(PluginTest::choosePart)), param -> {})))
                .isEqualTo(expected);
        Consumer<ImageReadParam> placed = param -> {
            choosePart(param);
            param.setDestination(new BufferedImage(12, 30, BufferedImage.TYPE_4BYTE_ABGR));
            param.setDestinationOffset(new Point(2, 1));
            param.setSourceBands(new int[] {2, 1, 0, 3});
        };
        assertThat(samples(read(write(image, "jlic", quality(1)), placed))).isEqualTo(samples(read(png, placed)));
    }

    @Test
    void readsARegionIntoTheTypeAskedFor() throws IOException {
        BufferedImage image = noise(BufferedImage.TYPE_INT_RGB);
        BufferedImage part = read(write(image, "jlic", quality(1)), param -> {
            param.setSourceRegion(new Rectangle(10, 20, 8, 9));
            param.setDestinationType(ImageTypeSpecifier.createFromBufferedImageType(BufferedImage.TYPE_INT_RGB));
        });
        assertThat(part.getType()).isEqualTo(BufferedImage.TYPE_INT_RGB);
        assertThat(samples(part)).isEqualTo(samples(image.getSubimage(10, 20, 8, 9)));
    }

    @Test
    void reportsDamageAndLeavesOtherFilesAlone() throws IOException {
        byte[] file = write(noise(BufferedImage.TYPE_BYTE_GRAY), "jlic", quality(1));
        assertThatIOException()
                .isThrownBy(() -> ImageIO.read(new ByteArrayInputStream(Arrays.copyOf(file, 100))))
                .withMessageContaining("truncated");
        assertThat(ImageIO.read(new ByteArrayInputStream(new byte[] {file[0]}))).isNull();
    }

    static final class PrintSize {
        private PrintSize() {}

        public static void main(String[] arguments) throws IOException {
            try (ImageInputStream in = ImageIO.createImageInputStream(new File(arguments[0]))) {
                ImageReader reader = ImageIO.getImageReaders(in).next();
                reader.setInput(in);
                System.out.println("size " + reader.getWidth(0) + "x" + reader.getHeight(0));
            }
        }
    }

    private static void choosePart(IIOParam param) {
        param.setSourceRegion(new Rectangle(5, 3, 200, 31));
        param.setSourceSubsampling(3, 2, 1, 1);
    }

    private static Consumer<ImageWriteParam> quality(float quality) {
        return param -> {
            param.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            param.setCompressionQuality(quality);
        };
    }

    private static byte[] write(BufferedImage image, String format, Consumer<ImageWriteParam> settings)
            throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
        ImageWriteParam param = writer.getDefaultWriteParam();
        settings.accept(param);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, null), param);
        }
        return bytes.toByteArray();
    }

    private static BufferedImage read(byte[] file, Consumer<ImageReadParam> settings) throws IOException {
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
            ImageReader reader = ImageIO.getImageReaders(in).next();
            reader.setInput(in);
            ImageReadParam param = reader.getDefaultReadParam();
            settings.accept(param);
            return reader.read(0, param);
        }
    }

    private static BufferedImage noise(int type) {
        BufferedImage image = new BufferedImage(50, 40, type);
        image.setRGB(0, 0, 50, 40, new Random(type).ints(50 * 40).toArray(), 0, 50);
        return image;
    }

    private static int[] samples(BufferedImage image) {
        return Picture.of(image).read(0, 0, image.getWidth(), image.getHeight());
    }
}
