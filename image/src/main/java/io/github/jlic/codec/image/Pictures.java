package io.github.jlic.codec.image;

import io.github.jlic.codec.image.ImageException.Reason;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

/**
 * Reads PNG, JPEG, TIFF, WebP, GIF, BMP and PNM files, recognised by their content, and writes the formats of
 * {@link ImageFormat}. A picture is read whole and upright, with its metadata, or not at all: anything wrong with the
 * image is an {@link ImageException}. All methods are thread-safe.
 */
public final class Pictures {
    private interface Reading<T> {
        T from(ImageFile file) throws IOException;
    }

    private Pictures() {}

    /** Reads a still image. An animation or a file of several pages is refused. */
    public static Picture read(Path file) throws IOException {
        return read(file, OptionalInt.empty());
    }

    /** Reads a still image, or the given frame or page, counted from 0, as it shows when the animation is played. */
    public static Picture read(Path file, OptionalInt frame) throws IOException {
        return read(file, frame, PictureLayout.MAX_PIXELS);
    }

    /** The same, but refuses a picture of more than {@code maxPixels} as too large, from its header. */
    public static Picture read(Path file, OptionalInt frame, long maxPixels) throws IOException {
        return open(file, image -> read(image, frame, maxPixels));
    }

    /** Reads a still image from the bytes of a file. */
    public static Picture read(byte[] file) throws IOException {
        return read(file, OptionalInt.empty());
    }

    /** Reads a still image or the given frame from the bytes of a file. */
    public static Picture read(byte[] file, OptionalInt frame) throws IOException {
        return read(file, frame, PictureLayout.MAX_PIXELS);
    }

    /** The same, but refuses a picture of more than {@code maxPixels} as too large, from its header. */
    public static Picture read(byte[] file, OptionalInt frame, long maxPixels) throws IOException {
        return open(Source.of(file), image -> read(image, frame, maxPixels));
    }

    /** Reads a still image from all that is left in a stream, which stays open. */
    public static Picture read(InputStream in) throws IOException {
        return read(in.readAllBytes());
    }

    /** Reads the rest of a stream as {@link #read(byte[], OptionalInt, long)} does. Its length is not limited. */
    public static Picture read(InputStream in, OptionalInt frame, long maxPixels) throws IOException {
        return read(in.readAllBytes(), frame, maxPixels);
    }

    /** Whether a file starts like one of the kinds that can be read. */
    public static boolean recognises(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return recognises(Source.of(channel));
        }
    }

    /** The same for the first kilobyte or more of a file. */
    public static boolean recognises(byte[] start) throws IOException {
        return recognises(Source.of(start));
    }

    private static boolean recognises(Source source) throws IOException {
        try {
            ImageKind.of(source);
            return true;
        } catch (ImageException _) {
            return false;
        }
    }

    /** The number of pixels that a file's header states for a frame. Far quicker than reading it. */
    public static long countPixels(Path file, OptionalInt frame) throws IOException {
        return open(file, image -> image.pixels(choose(image, frame)));
    }

    /**
     * Writes or replaces a file, atomically, in the format that its extension names.
     *
     * @return what the format could not keep; see {@link ImageFormat#losses}
     */
    public static List<String> write(Picture picture, Path file) throws IOException {
        ImageFormat format = ImageFormat.of(file);
        List<String> losses = format.losses(picture);
        AtomicFile.replace(file, out -> format.write(picture, out));
        return losses;
    }

    private static Picture read(ImageFile image, OptionalInt frame, long maxPixels) throws IOException {
        int chosen = choose(image, frame);
        long pixels = image.pixels(chosen);
        if (pixels > maxPixels && maxPixels < PictureLayout.MAX_PIXELS) {
            throw new ImageException(
                    Reason.TOO_LARGE, "it has " + pixels + " pixels, which is past the limit of " + maxPixels);
        }
        Findings findings = new Findings();
        return Finishing.finish(image.read(chosen, findings), findings);
    }

    private static int choose(ImageFile image, OptionalInt frame) throws IOException {
        int frames = image.frames();
        if (frames == 0) {
            throw new EOFException();
        } else if (frame.isEmpty() && frames > 1) {
            throw new ImageException(
                    Reason.FRAMES, "it has " + frames + " frames or pages; choose one from 0 to " + (frames - 1));
        }
        int chosen = frame.orElse(0);
        if (chosen < 0 || chosen >= frames) {
            throw new ImageException(
                    Reason.FRAMES, "it has no frame " + chosen + "; choose one from 0 to " + (frames - 1));
        }
        return chosen;
    }

    private static <T> T open(Path file, Reading<T> reading) throws IOException {
        if (!Files.isRegularFile(file)) {
            // A pipe has no random access.
            return open(Source.of(Files.readAllBytes(file)), reading);
        }
        try (FileChannel channel = FileChannel.open(file)) {
            return open(Source.of(channel), reading);
        }
    }

    private static <T> T open(Source source, Reading<T> reading) throws IOException {
        ImageKind kind = ImageKind.of(source);
        try {
            return reading.from(kind.open(source));
        } catch (ImageException e) {
            throw e;
        } catch (IOException | RuntimeException | AssertionError e) {
            // Decoders answer bad data with whatever it happens to trip.
            throw explain(kind, e);
        }
    }

    private static ImageException explain(ImageKind kind, Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof OutOfMemoryError error) {
            throw error;
        } else if (cause instanceof EOFException) {
            return new ImageException(Reason.CORRUPT, "the " + kind + " file is truncated", failure);
        }
        String message = cause.getMessage();
        String detail = cause instanceof IOException && message != null ? message.strip() : "its data makes no sense";
        return kind.damaged(detail.lines().findFirst().orElse(""), failure);
    }
}
