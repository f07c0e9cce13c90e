package io.github.jlic.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.format.MetadataBlock;
import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.testing.ChildJvm;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a service relies on: limits, and calls that can be stopped. */
class LimitsTest extends WithCodec {
    private static final Picture WIDE = TestPictures.photo(2000, 40);

    @Test
    void smallFilesThatClaimMuchAreRefusedInASmallHeap(@TempDir Path folder) throws Exception {
        JlicFile pixel = JlicFile.parse(JLIC.encode(TestPictures.photo(1, 1), EncodeOptions.lossless()));
        List<MetadataBlock> blocks = MetadataBlock.pack(Metadata.NONE.with(Metadata.Kind.XMP, new byte[60 << 20]));
        byte[] bloated = new JlicFile(pixel.layout(), blocks, pixel.content()).toBytes();
        Path metadata = Files.write(folder.resolve("metadata.jlic"), bloated);
        Path junk = Files.write(folder.resolve("junk.jlic"), junk());

        String printed =
                new ChildJvm(List.of("-Xmx64m"), Map.of()).run(Entries.class, metadata.toString(), junk.toString());

        assertThat(printed.lines())
                .containsExactly("TOO_LARGE", "TOO_LARGE", "TOO_LARGE", "TOO_LARGE", "TOO_LARGE", "read");
        try (Jlic limited = Jlic.builder().maxPixels(1_000_000).open()) {
            assertFails(Reason.TOO_LARGE, "metadata", () -> limited.decode(bloated));
        }
    }

    @Test
    void junkIsRefusedBeforeThePictureIsAllocated() {
        var threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        byte[] junk = junk();
        long before = threads.getTotalThreadAllocatedBytes();
        assertFails(Reason.CORRUPT, "damaged", () -> JLIC.decode(junk));
        assertThat(threads.getTotalThreadAllocatedBytes() - before).isLessThan(100 << 20);
    }

    @Test
    void theLimitHoldsForEncodingAndForImageIo() throws IOException {
        byte[] file = JLIC.encode(WIDE, EncodeOptions.lossless());
        try (Jlic limited = Jlic.builder().maxPixels(5000).open()) {
            assertFails(Reason.TOO_LARGE, "limit of 5000", () -> limited.encode(WIDE, EncodeOptions.lossless()));
            assertFails(Reason.TOO_LARGE, "limit of 5000", () -> limited.encode(WIDE.toImage()));
        }
        System.setProperty("jlic.maxPixels", "5000");
        try {
            assertFails(Reason.TOO_LARGE, "limit of 5000", () -> ImageIO.read(new ByteArrayInputStream(file)));
            assertFails(
                    Reason.TOO_LARGE,
                    "limit of 5000",
                    () -> ImageIO.write(WIDE.toImage(), "jlic", new ByteArrayOutputStream()));
        } finally {
            System.clearProperty("jlic.maxPixels");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {60, 100})
    void anInterruptedCallStopsBeforeItsLastTile(int quality) throws IOException {
        Thread caller = Thread.currentThread();
        List<Double> shares = new CopyOnWriteArrayList<>();
        EncodeOptions options = EncodeOptions.quality(quality).withProgress(share -> {
            shares.add(share);
            caller.interrupt();
            while (caller.isInterrupted()) {
                Thread.onSpinWait();
            }
        });
        assertThatThrownBy(() -> JLIC.encode(TestPictures.photo(5000, 40), options))
                .isInstanceOf(InterruptedIOException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(shares.getLast()).isLessThan(0.5);
    }

    @Test
    void anAbortedReadEndsAtOnce() throws IOException {
        byte[] file = JLIC.encode(WIDE, EncodeOptions.DEFAULT);
        ImageReader reader = ImageIO.getImageReadersByFormatName("jlic").next();
        List<String> events = new ArrayList<>();
        reader.addIIOReadProgressListener(new com.twelvemonkeys.imageio.util.ProgressListenerBase() {
            @Override
            public void imageStarted(ImageReader source, int index) {
                source.abort();
            }

            @Override
            public void readAborted(ImageReader source) {
                events.add("aborted");
            }
        });
        reader.setInput(ImageIO.createImageInputStream(new ByteArrayInputStream(file)));

        assertThat(TestPictures.samples(Picture.of(reader.read(0)))).containsOnly(0);
        assertThat(events).containsExactly("aborted");
    }

    private static byte[] junk() {
        List<ByteBuffer> tiles = Collections.nCopies(12 * 12, ByteBuffer.wrap(new byte[10]));
        return new JlicFile(
                        PictureLayout.rgb(12 * 1024, 12 * 1024),
                        List.of(),
                        new Content.Lossless(new Layer(1024, tiles)))
                .toBytes();
    }

    /** Prints what each way of opening each file comes to. */
    static final class Entries {
        private Entries() {}

        static void main(String[] files) throws Exception {
            for (String name : files) {
                byte[] file = Files.readAllBytes(Path.of(name));
                for (Callable<?> entry : List.<Callable<?>>of(
                        () -> Jlic.open().decode(file),
                        () -> ImageIO.read(new ByteArrayInputStream(file)),
                        () -> JlicInfo.read(file))) {
                    try {
                        entry.call();
                        System.out.println("read");
                    } catch (JlicException e) {
                        System.out.println(e.reason());
                    }
                }
            }
        }
    }
}
