package io.github.jlic.cli;

import io.github.jlic.batch.Converted;
import io.github.jlic.batch.FileDecoder;
import io.github.jlic.batch.FormatName;
import io.github.jlic.batch.MaxPixelsOption;
import io.github.jlic.batch.ModelOption;
import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.JlicInfo;
import io.github.jlic.codec.compressai.CompressAiFile;
import io.github.jlic.codec.image.ImageException;
import io.github.jlic.codec.image.ImageFormat;
import io.github.jlic.models.compatible.CompatibleCoder;
import java.awt.Rectangle;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

@Command(name = "decode", description = "Turn a .jlic file, or a folder of them, back into an image.")
final class DecodeCommand implements Callable<Integer> {
    @Mixin
    private Transfer transfer;

    @Mixin
    private ModelOption model;

    @Mixin
    private MaxPixelsOption maxPixels;

    @Option(
            names = "--format",
            paramLabel = "EXT",
            order = 1,
            converter = FormatName.class,
            description = FormatName.CHOICES + " (default: the extension of OUT, or else png).")
    private @Nullable ImageFormat format;

    @Option(
            names = "--region",
            paramLabel = "WxH+X+Y",
            order = 2,
            converter = Geometry.class,
            description = "Decode only this rectangle, such as 640x480+100+50.")
    private @Nullable Rectangle region;

    @Override
    public Integer call() throws IOException {
        try (Jlic jlic = model.open(transfer.threads(), maxPixels.limit());
                CompressAiDecoder compressAi = new CompressAiDecoder(jlic, transfer.threads(), maxPixels.limit())) {
            return transfer.run(
                    "decode", new Decoding(new FileDecoder(jlic, region, transfer.threads()), compressAi, format));
        }
    }

    private record Decoding(
            FileDecoder decoder,
            CompressAiDecoder compressAi,
            @Nullable ImageFormat format) implements Conversion {
        @Override
        public String extension() {
            return (format == null ? ImageFormat.PNG : format).extension();
        }

        @Override
        public boolean takes(LocalFile file) throws IOException {
            return FileDecoder.takes(file) || CompressAiDecoder.takes(file);
        }

        @Override
        public long pixels(LocalFile file) throws IOException {
            return CompressAiDecoder.takes(file)
                    ? CompatibleCoder.MAX_PIXELS
                    : JlicInfo.read(file.path()).layout().pixels();
        }

        @Override
        public Converted convert(Operand in, Operand out, boolean alone) throws IOException {
            ImageFormat chosen = formatOf(out);
            byte[] file = CompressAiDecoder.readEither(in);
            return CompressAiFile.recognises(file)
                    ? Converted.image(compressAi.decode(file, decoder.region()), chosen, decoder.threads())
                    : decoder.decode(file, chosen);
        }

        private ImageFormat formatOf(Operand out) throws ImageException {
            return format != null ? format : ImageFormat.of(out.path());
        }
    }

    static final class Geometry implements ITypeConverter<Rectangle> {
        @Override
        public Rectangle convert(String text) {
            Matcher parts = Pattern.compile("(\\d{1,9})x(\\d{1,9})\\+(\\d{1,9})\\+(\\d{1,9})")
                    .matcher(text);
            if (!parts.matches()) {
                throw new TypeConversionException("expected WIDTHxHEIGHT+X+Y, not " + text);
            }
            return new Rectangle(number(parts, 3), number(parts, 4), number(parts, 1), number(parts, 2));
        }

        private static int number(Matcher parts, int group) {
            return Integer.parseInt(parts.group(group));
        }
    }
}
