package io.github.jlic.cli;

import io.github.jlic.batch.Converted;
import io.github.jlic.codec.Target;
import io.github.jlic.codec.compressai.CompressAiCodec;
import io.github.jlic.codec.compressai.Label;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.models.ModelFile;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of encode that ask for CompressAI's format, as a picocli mixin, and the encoding that follows. */
final class CompressAiOptions {
    private enum Format {
        JLIC,
        COMPRESSAI
    }

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--format",
            paramLabel = "NAME",
            order = 71,
            description = "jlic (the default), or compressai for a file that CompressAI's codec.py reads.")
    private Format format = Format.JLIC;

    @Option(
            names = "--label",
            paramLabel = "METRIC-Q",
            order = 72,
            description = "What a CompressAI file's header says, such as ms-ssim-8 (default: the zoo's, or mse-3).")
    private @Nullable String label;

    /** Whether the output is to be CompressAI's. */
    boolean chosen() {
        if (label != null && format != Format.COMPRESSAI) {
            throw new ParameterException(command.commandLine(), "--label needs --format compressai");
        }
        return format == Format.COMPRESSAI;
    }

    /** Encodes the pictures that {@code source} reads, and returns the exit status. */
    int encode(Transfer transfer, EncodeCommand.Encoding source) throws IOException {
        ModelFile model = source.encoder().jlic().model();
        if (model.variableRate()) {
            throw new ParameterException(
                    command.commandLine(), "--format compressai needs one of CompressAI's models as --model");
        } else if (!(source.encoder().options().target() instanceof Target.Default)
                || source.encoder().options().effort() > 0) {
            throw new ParameterException(
                    command.commandLine(),
                    "a CompressAI file has its model's one rate: it takes no quality, target or effort");
        }
        Label chosen = label == null ? Label.of(model) : Label.parse(label);
        try (CompressAiCodec codec = CompressAiCodec.open(model, transfer.threads())) {
            return transfer.run("encode", new Encoding(source, codec, chosen));
        }
    }

    private record Encoding(EncodeCommand.Encoding source, CompressAiCodec codec, Label label) implements Conversion {
        @Override
        public String extension() {
            return CompressAiDecoder.EXTENSION;
        }

        @Override
        public boolean takes(LocalFile file) throws IOException {
            return source.takes(file);
        }

        @Override
        public long pixels(LocalFile file) throws IOException {
            return source.pixels(file);
        }

        @Override
        public Converted convert(Operand in, Operand out, boolean alone) throws IOException {
            if (out.file().extension().equals(source.extension())) {
                throw new IOException(
                        "the output " + out.outputName() + " would be no .jlic file; end it in ." + extension());
            }
            EncodeCommand.requireNoImage(out, extension());
            Picture picture = source.read(in);
            return Converted.coded(picture, encode(picture), CompressAiCodec.losses(picture));
        }

        /** One picture at a time, as each uses all threads. */
        private synchronized byte[] encode(Picture picture) throws IOException {
            return codec.encode(picture, label).toBytes();
        }
    }
}
