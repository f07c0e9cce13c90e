package io.github.jlic.cli;

import io.github.jlic.codec.Jlic;
import io.github.jlic.models.ModelFile;
import java.io.IOException;
import picocli.CommandLine.Option;

/** The {@code --model} option, as a picocli mixin. */
final class ModelOption {
    @Option(
            names = "--model",
            paramLabel = "NAME|FILE",
            order = 70,
            description = "The model (default: the built-in one).")
    private String name = ModelFile.DEFAULT_NAME;

    /** A model that the user names is read at once, so that a wrong name fails once and even if it is not needed. */
    Jlic open(int threads) throws IOException {
        Jlic.Builder builder = Jlic.builder().threads(threads);
        return (name.equals(ModelFile.DEFAULT_NAME) ? builder : builder.model(ModelFile.named(name))).open();
    }
}
