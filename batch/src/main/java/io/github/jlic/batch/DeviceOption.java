package io.github.jlic.batch;

import io.github.jlic.models.tensor.Device;
import picocli.CommandLine.Option;

/** The {@code --device} option, as a picocli mixin. */
public final class DeviceOption {
    @Option(
            names = "--device",
            paramLabel = "cpu|cuda",
            order = 91,
            description = "Where the networks run (default: cpu). cuda needs a build with -Pcuda, and is untested.")
    private Device device = Device.CPU;

    /** The choice. */
    public Device device() {
        return device;
    }
}
