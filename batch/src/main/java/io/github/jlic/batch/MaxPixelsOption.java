package io.github.jlic.batch;

import io.github.jlic.codec.image.PictureLayout;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --max-pixels} option, as a picocli mixin. */
public final class MaxPixelsOption {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    private long limit = PictureLayout.MAX_PIXELS;

    @Option(
            names = "--max-pixels",
            paramLabel = "N",
            order = 60,
            description = "Refuse a larger picture from its header. A small file can hold a huge one.")
    void setLimit(long limit) {
        if (limit < 1) {
            throw new ParameterException(command.commandLine(), "--max-pixels must be at least 1");
        }
        this.limit = limit;
    }

    /** The most pixels of a picture. */
    public long limit() {
        return limit;
    }
}
