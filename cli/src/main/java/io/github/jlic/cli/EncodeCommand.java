package io.github.jlic.cli;

import io.github.jlic.batch.Converted;
import io.github.jlic.batch.FileEncoder;
import io.github.jlic.batch.FileNames;
import io.github.jlic.batch.MaxPixelsOption;
import io.github.jlic.batch.ModelOption;
import io.github.jlic.batch.PictureOptions;
import io.github.jlic.batch.TargetOptions;
import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.image.Picture;
import java.io.IOException;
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
    private MaxPixelsOption maxPixels;

    @Mixin
    private CompressAiOptions compressAi;

    @Mixin
    private PictureOptions input;

    @Override
    public Integer call() throws IOException {
        EncodeOptions options = target.options();
        try (Jlic jlic = model.open(transfer.threads(), maxPixels.limit())) {
            Encoding encoding = new Encoding(new FileEncoder(jlic, options), input, maxPixels.limit());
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
    static void requireNoImage(Operand out, String extension) throws IOException {
        if (FileNames.isImage(out.file().name())) {
            throw new IOException(
                    "the output " + out.outputName() + " has the name of an image; end it in ." + extension);
        }
    }

    record Encoding(FileEncoder encoder, PictureOptions input, long maxPixels) implements Conversion {
        @Override
        public String extension() {
            return FileNames.JLIC;
        }

        @Override
        public boolean takes(LocalFile file) throws IOException {
            return FileEncoder.takes(file);
        }

        @Override
        public long pixels(LocalFile file) throws IOException {
            return input.countPixels(file.path());
        }

        @Override
        public Converted convert(Operand in, Operand out, boolean alone) throws IOException {
            requireNoImage(out, extension());
            Picture picture = read(in);
            boolean slow = encoder.options().effort() > 0 || picture.layout().pixels() >= PIXELS_WORTH_A_BAR;
            return alone && slow ? encodeWithBar(picture) : encoder.encode(picture);
        }

        Picture read(Operand in) throws IOException {
            return in.isStandard() ? input.read(System.in.readAllBytes(), maxPixels) : input.read(in.path(), maxPixels);
        }

        private Converted encodeWithBar(Picture picture) throws IOException {
            try (Progress progress = new Progress("encode", PROGRESS_STEPS)) {
                return encoder.withProgress(share -> progress.stepTo(Math.round(share * PROGRESS_STEPS)))
                        .encode(picture);
            }
        }
    }
}
