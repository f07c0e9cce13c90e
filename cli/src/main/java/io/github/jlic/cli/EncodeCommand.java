package io.github.jlic.cli;

import io.github.jlic.bench.result.Result;
import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.image.ImageException;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "encode", description = "Compress an image, or a folder of images, to .jlic.")
final class EncodeCommand implements Callable<Integer> {
    /** A file with such a name is a picture to its owner, so it is neither passed over in silence nor written to. */
    private static final Set<String> IMAGE_EXTENSIONS = Set.of(
            ("png apng jpg jpeg jpe jfif mpo tif tiff webp gif bmp pbm pgm ppm pnm pam pfm heic heif avif jxl jp2 j2k"
                            + " exr hdr psd tga qoi dng cr2 cr3 nef arw orf raf rw2")
                    .split(" ", -1));

    private static final int PROGRESS_STEPS = 100;
    private static final long PIXELS_WORTH_A_BAR = 4_000_000;

    @Mixin
    private Transfer transfer;

    @Mixin
    private TargetOptions target;

    @Mixin
    private ModelOption model;

    @Mixin
    private CompressAiOptions compressAi;

    @Option(
            names = "--frame",
            paramLabel = "N",
            order = 10,
            description = "The frame of an animation or the page of a document, from 0.")
    private @Nullable Integer frame;

    @Option(names = "--strip", order = 11, description = "Drop EXIF and XMP. The picture looks the same.")
    private boolean strip;

    @Override
    public Integer call() throws IOException, InterruptedException {
        EncodeOptions options = target.options();
        try (Jlic jlic = model.open(transfer.threads())) {
            OptionalInt chosen = frame == null ? OptionalInt.empty() : OptionalInt.of(frame);
            Encoding encoding = new Encoding(jlic, options, chosen, strip);
            if (compressAi.chosen()) {
                return compressAi.encode(transfer, encoding);
            }
            if (!options.isLossless()) {
                jlic.preload();
            }
            return transfer.run("encode", encoding);
        }
    }

    /** "jlic encode *.png --force" must not take the second picture for the output. */
    static void requireNoImage(Place out, String extension) throws IOException {
        if (IMAGE_EXTENSIONS.contains(Transfer.extension(out.path()))) {
            throw new IOException(
                    "the output " + out.outputName() + " has the name of an image; end it in ." + extension);
        }
    }

    record Encoding(Jlic jlic, EncodeOptions options, OptionalInt frame, boolean strip) implements Conversion {
        @Override
        public String extension() {
            return "jlic";
        }

        @Override
        public boolean takes(Path file) throws IOException {
            return IMAGE_EXTENSIONS.contains(Transfer.extension(file)) || Pictures.recognises(file);
        }

        @Override
        public long pixels(Path file) throws IOException {
            return Pictures.countPixels(file, OptionalInt.of(frame.orElse(0)));
        }

        @Override
        public Result convert(Place in, Place out, boolean alone) throws IOException {
            requireNoImage(out, extension());
            Picture picture = read(in);
            long pixels = picture.layout().pixels();
            byte[] file = alone && (options.effort() > 0 || pixels >= PIXELS_WORTH_A_BAR)
                    ? encodeWithBar(picture)
                    : jlic.encode(picture, options);
            return new Result(stream -> stream.write(file), picture.layout(), file.length, pixels, List.of());
        }

        Picture read(Place in) throws IOException {
            try {
                Picture picture = in.isStandard()
                        ? Pictures.read(System.in.readAllBytes(), frame)
                        : Pictures.read(in.path(), frame);
                return strip ? picture.withMetadata(picture.metadata().stripped()) : picture;
            } catch (ImageException e) {
                throw e.reason() == ImageException.Reason.FRAMES
                        ? new IOException(e.getMessage() + " with --frame N", e)
                        : e;
            }
        }

        private byte[] encodeWithBar(Picture picture) throws IOException {
            try (Progress progress = new Progress("encode", PROGRESS_STEPS)) {
                return jlic.encode(
                        picture, options.withProgress(share -> progress.stepTo(Math.round(share * PROGRESS_STEPS))));
            }
        }
    }
}
