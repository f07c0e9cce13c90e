package io.github.jlic.cli;

import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "encode", description = "Compress an image, or a folder of images, to .jlic.")
final class EncodeCommand implements Callable<Integer> {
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

    @Mixin
    private PictureOptions input;

    @Override
    public Integer call() throws IOException, InterruptedException {
        EncodeOptions options = target.options();
        try (Jlic jlic = model.open(transfer.threads())) {
            Encoding encoding = new Encoding(jlic, options, input);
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
        if (FileNames.isImage(Transfer.name(out.path()))) {
            throw new IOException(
                    "the output " + out.outputName() + " has the name of an image; end it in ." + extension);
        }
    }

    record Encoding(Jlic jlic, EncodeOptions options, PictureOptions input) implements Conversion {
        @Override
        public String extension() {
            return FileNames.JLIC;
        }

        @Override
        public boolean takes(Path file) throws IOException {
            return FileNames.isImage(Transfer.name(file)) || Pictures.recognises(file);
        }

        @Override
        public long pixels(Path file) throws IOException {
            return input.countPixels(file);
        }

        @Override
        public Result convert(Place in, Place out, boolean alone) throws IOException {
            requireNoImage(out, extension());
            Picture picture = input.read(in);
            long pixels = picture.layout().pixels();
            byte[] file = alone && (options.effort() > 0 || pixels >= PIXELS_WORTH_A_BAR)
                    ? encodeWithBar(picture)
                    : jlic.encode(picture, options);
            return new Result(stream -> stream.write(file), picture.layout(), file.length, pixels, List.of());
        }

        private byte[] encodeWithBar(Picture picture) throws IOException {
            try (Progress progress = new Progress("encode", PROGRESS_STEPS)) {
                return jlic.encode(
                        picture, options.withProgress(share -> progress.stepTo(Math.round(share * PROGRESS_STEPS))));
            }
        }
    }
}
