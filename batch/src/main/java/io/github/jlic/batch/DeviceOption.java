package io.github.jlic.batch;

import io.github.jlic.models.tensor.Device;
import picocli.CommandLine.Option;

/** The {@code --device} option, as a picocli mixin. */
public final class DeviceOption {
    @Option(
            names = "--device",
            paramLabel = "cpu|cuda",
            order = 91,
            description =
                    "Where the networks run (default: cpu). cuda is untested, and needs PyTorch 2.7.1 for CUDA 12.8:"
                            + " set PYTORCH_LIBRARY_PATH to its lib folder and PYTORCH_FLAVOR to cu128.")
    private Device device = Device.CPU;

    /** The choice. */
    public Device device() {
        return device;
    }
}
