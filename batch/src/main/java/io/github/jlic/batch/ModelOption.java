package io.github.jlic.batch;

import io.github.jlic.codec.Jlic;
import io.github.jlic.models.Engine;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.tensor.Device;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code --model}, {@code --engine} and {@code --device} options, as a picocli mixin. */
public final class ModelOption {
    @Option(
            names = "--model",
            paramLabel = "NAME|FILE",
            order = 70,
            description = "The model (default: the built-in one).")
    private String name = ModelFile.DEFAULT_NAME;

    @Option(
            names = "--engine",
            paramLabel = "java|torch",
            order = 90,
            description =
                    "What runs the networks (default: java where it can, which is faster; torch for an effort above 0, cuda and CompressAI's models).")
    private @Nullable Engine engine;

    @Mixin
    private DeviceOption device;

    /** A model, engine or device that the user names is tried at once, so that it fails once and even if it is not needed. */
    public Jlic open(int threads, long maxPixels) throws IOException {
        if (engine != null || device.device() != Device.CPU) {
            Objects.requireNonNullElse(engine, Engine.TORCH).require(device.device());
        }
        Jlic.Builder builder =
                Jlic.builder().threads(threads).maxPixels(maxPixels).device(device.device());
        if (engine != null) {
            builder.engine(engine);
        }
        return (name.equals(ModelFile.DEFAULT_NAME) ? builder : builder.model(ModelFile.named(name))).open();
    }
}
