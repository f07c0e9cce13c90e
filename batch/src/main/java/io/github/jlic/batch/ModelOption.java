package io.github.jlic.batch;

import io.github.jlic.codec.Jlic;
import io.github.jlic.models.Engine;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.tensor.Device;
import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code --model} and {@code --device} options, as a picocli mixin. */
public final class ModelOption {
    @Option(
            names = "--model",
            paramLabel = "NAME|FILE",
            order = 70,
            description = "The model (default: the built-in one).")
    private String name = ModelFile.DEFAULT_NAME;

    @Mixin
    private DeviceOption device;

    /** A model or device that the user names is tried at once, so that it fails once and even if it is not needed. */
    public Jlic open(int threads, long maxPixels) throws IOException {
        if (device.device() != Device.CPU) {
            Engine.require(device.device());
        }
        Jlic.Builder builder =
                Jlic.builder().threads(threads).maxPixels(maxPixels).device(device.device());
        return (name.equals(ModelFile.DEFAULT_NAME) ? builder : builder.model(ModelFile.named(name))).open();
    }
}
