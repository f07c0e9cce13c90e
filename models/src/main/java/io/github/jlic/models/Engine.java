package io.github.jlic.models;

import io.github.jlic.models.tensor.Device;
import io.github.jlic.models.tensor.Torch;
import java.io.IOException;

/** The native tensor engine, which takes most of a second to load and is loaded once per process. */
public final class Engine {
    /** Work that is done ahead of need. */
    @FunctionalInterface
    public interface Loading {
        /** Loads something that remembers its result. */
        void run() throws IOException;
    }

    private Engine() {}

    /** Starts loading the engine in the background, so that the caller can read its input meanwhile. */
    public static void preload() {
        inBackground(Engine::require);
    }

    /** Starts reading the built-in model in the background too. */
    public static void preloadBuiltInModel() {
        inBackground(ModelFile::builtIn);
    }

    /** Runs {@code loading} on a daemon thread and drops its failure, a codec closed meanwhile included. */
    public static void inBackground(Loading loading) {
        Thread loader = new Thread(
                () -> {
                    try {
                        loading.run();
                    } catch (IOException | IllegalStateException e) {
                        // Whoever needs it tries again and reports this.
                    }
                },
                "jlic-loader");
        loader.setDaemon(true);
        loader.start();
    }

    static void require() throws ModelException {
        require(Device.CPU);
    }

    /** Loads the engine now, and fails if it cannot use the device. */
    public static void require(Device device) throws ModelException {
        try {
            Torch.load(device);
        } catch (Torch.UnavailableException e) {
            throw new ModelException(String.valueOf(e.getMessage()), e);
        }
    }
}
