package io.github.jlic.cli.models;

import io.github.jlic.batch.Errors;
import io.github.jlic.cli.ForceOption;
import io.github.jlic.models.Engine;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.RoundingCost;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jlic import}. */
@Command(name = "import", description = "Convert a PyTorch checkpoint to a jlic model, which loads faster.")
public final class ImportCommand implements Callable<Integer> {
    @Parameters(
            index = "0",
            paramLabel = "CHECKPOINT",
            description = "A checkpoint, or anything else that --model takes.")
    private String input;

    @Parameters(index = "1", paramLabel = "OUT", description = "The .safetensors file to write.")
    private Path output;

    @Option(
            names = "--floats-only",
            description = "Leave out the exact.* tensors, for a program that wants only the weights. jlic derives them"
                    + " again whenever it reads the file.")
    private boolean floatsOnly;

    @Option(
            names = "--half",
            description = "Store the weights of convolutions in 16 bits. This makes a model with another id.")
    private boolean half;

    @Mixin
    private ForceOption force;

    private ImportCommand() {}

    @Override
    public Integer call() throws IOException {
        force.check(output);
        if (Files.exists(output) && Files.exists(Path.of(input)) && Files.isSameFile(Path.of(input), output)) {
            throw new FileSystemException(output.toString(), null, "is the input; name another output");
        }
        Engine.TORCH.preload();
        ModelFile model = half ? ModelFile.named(input).halved() : ModelFile.named(input);
        RoundingCost.requireSmall(model);
        force.write(output, floatsOnly ? model::writeFloatsTo : model::writeTo);
        (Files.isRegularFile(output) ? System.out : System.err)
                .println(Errors.printable(output + ": " + model.architecture().name() + " " + model.dimensions())
                        + ", id " + HexFormat.of().toHexDigits(model.id()));
        return 0;
    }
}
