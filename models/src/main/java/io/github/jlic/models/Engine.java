package io.github.jlic.models;

import io.github.jlic.models.tensor.Backend;
import io.github.jlic.models.tensor.Backends;
import io.github.jlic.models.tensor.Device;
import io.github.jlic.parallel.Workers;
import java.io.IOException;

/** What computes the networks. A file that one engine wrote decodes on the other, with pixels within one level. */
public enum Engine {
    /** Plain Java, for coding with lapped models on the processor at effort 0. It is the faster there. */
    JAVA,
    /** PyTorch, which does everything, and takes most of a second to load. It is the artifact jlic-torch. */
    TORCH;

    /** Work that is done ahead of need. */
    @FunctionalInterface
    public interface Loading {
        /** Loads something that remembers its result. */
        void run() throws IOException;
    }

    /** The fastest that can code with an architecture on the processor, without a search. */
    public static Engine fastestFor(Architecture architecture) {
        return architecture.runsInJava() && Backends.hasJava() ? JAVA : TORCH;
    }

    /** Starts loading it in the background, so that the caller can read its input meanwhile. */
    public void preload() {
        inBackground(() -> require(Device.CPU));
    }

    /** Loads it now, and fails if it is missing or cannot use the device. */
    public Backend require(Device device) throws ModelException {
        try {
            Backend backend = this == JAVA ? Backends.java() : Backends.training();
            backend.load(device);
            return backend;
        } catch (Backend.UnavailableException e) {
            throw new ModelException(String.valueOf(e.getMessage()), e);
        }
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
}
