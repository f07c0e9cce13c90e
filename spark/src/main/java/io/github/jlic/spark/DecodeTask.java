package io.github.jlic.spark;

import io.github.jlic.batch.FileDecoder;
import io.github.jlic.batch.FormatName;
import io.github.jlic.batch.InputFile;
import io.github.jlic.batch.MaxPixelsOption;
import io.github.jlic.batch.ModelOption;
import io.github.jlic.codec.image.ImageFormat;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "decode", description = "Turn the .jlic files under IN into images under OUT.")
final class DecodeTask extends Task {
    @Option(
            names = "--format",
            paramLabel = "EXT",
            converter = FormatName.class,
            description = FormatName.CHOICES + " (default: png).")
    private ImageFormat format = ImageFormat.PNG;

    @Mixin
    private ModelOption model;

    @Mixin
    private MaxPixelsOption maxPixels;

    @Override
    Work open() throws IOException {
        return new Decoding(new FileDecoder(model.open(1, maxPixels.limit()), null, 1), format);
    }

    private record Decoding(FileDecoder decoder, ImageFormat format) implements Work {
        /** A file says which model it needs, so reruns with different ones complete each other. */
        @Override
        public String settings() {
            return "decode to " + format.extension();
        }

        @Override
        public boolean takes(InputFile file) {
            return FileDecoder.takes(file);
        }

        @Override
        public String outputOf(String input) {
            return Folder.withExtension(input, format.extension());
        }

        @Override
        public Output convert(byte[] input) throws IOException {
            return Output.of(decoder.decode(input, format));
        }
    }
}
