package io.github.jlic.cli.models;

import io.github.jlic.batch.Errors;
import io.github.jlic.cli.Progress;
import io.github.jlic.compressai.zoo.Zoo;
import io.github.jlic.compressai.zoo.ZooModel;
import io.github.jlic.models.ModelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code jlic models pull}. */
@Command(name = "pull", description = "Download a model from CompressAI's zoo, check it and keep it for --model NAME.")
final class PullCommand implements Callable<Integer> {
    private static final int STEPS = 100;

    @Parameters(paramLabel = "NAME", description = "Such as mbt2018-mean-mse-3; jlic models lists them.")
    private String name;

    @Override
    public Integer call() throws IOException {
        ZooModel model = ZooModel.named(name)
                .orElseThrow(
                        () -> new ModelException("the zoo has no model " + name + "; jlic models lists those it has"));
        Path file;
        try (Progress progress = new Progress(name, STEPS)) {
            file = Zoo.standard().pull(model, (bytes, total) -> progress.stepTo(total > 0 ? STEPS * bytes / total : 0));
        }
        System.out.println(name + ": " + Files.size(file) + " bytes in " + Errors.printable(file.toString()));
        return 0;
    }
}
