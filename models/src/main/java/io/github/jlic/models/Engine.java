package io.github.jlic.models;

import io.github.jlic.models.tensor.Backend;
import io.github.jlic.models.tensor.Backends;
import io.github.jlic.models.tensor.Device;
import io.github.jlic.parallel.Workers;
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

    /** Runs {@code loading} in the background and drops its failure, a codec closed meanwhile included. */
    public static void inBackground(Loading loading) {
        Workers.inBackground(() -> {
            try {
                loading.run();
            } catch (IOException | IllegalStateException _) {
                // Whoever needs it tries again and reports this.
            }
        });
    }

    static void require() throws ModelException {
        require(Device.CPU);
    }

    /** Loads the engine now, and fails if it cannot use the device. */
    public static Backend require(Device device) throws ModelException {
        try {
            Backend backend = Backends.training();
            backend.load(device);
            return backend;
        } catch (Backend.UnavailableException e) {
            throw new ModelException(String.valueOf(e.getMessage()), e);
        }
    }
}
