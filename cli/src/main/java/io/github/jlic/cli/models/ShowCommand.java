package io.github.jlic.cli.models;

import io.github.jlic.batch.Errors;
import io.github.jlic.models.Complexity;
import io.github.jlic.models.Engine;
import io.github.jlic.models.Model;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.tensor.Device;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code jlic models show}. */
@Command(name = "show", description = "Print a model's architecture, size and work per pixel.")
final class ShowCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME|FILE", description = "A name, a .safetensors file or a PyTorch checkpoint.")
    private String name;

    @Override
    public Integer call() throws IOException {
        ModelFile model = ModelFile.named(name);
        Model.load(model, Engine.fastestFor(model.architecture()), Device.CPU).close();
        Complexity complexity = Complexity.of(model);
        row("model", model.name());
        row("id", HexFormat.of().toHexDigits(model.id()));
        row("version 1 id", HexFormat.of().toHexDigits(model.ids().inVersionOne()));
        row("architecture", model.architecture().name());
        row("shape", model.dimensions().toString());
        row("rate", model.variableRate() ? "set by the quality" : "fixed");
        row("tunes", model.hasTunes() ? "look and psnr" : "psnr");
        row("parameters", String.format(Locale.ROOT, "%,d", complexity.parameters()));
        row("encoding", work("analysis", complexity.analysis(), complexity.entropyEncoding()));
        row("decoding", work("synthesis", complexity.synthesis(), complexity.entropyDecoding()));
        return 0;
    }

    private static String work(String name, double transform, double entropy) {
        return String.format(
                Locale.ROOT,
                "%.1f kMAC/pixel (%s %.1f, entropy model %.1f)",
                transform + entropy,
                name,
                transform,
                entropy);
    }

    private static void row(String name, String value) {
        System.out.printf("%-14s%s%n", name, Errors.printable(value));
    }
}
