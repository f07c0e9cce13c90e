package io.github.jlic.models;

import io.github.jlic.models.tensor.Torch;

/** The native tensor engine, which takes most of a second to load and is loaded once per process. */
public final class Engine {
    private Engine() {}

    /** Starts loading the engine in the background, so that the caller can read its input meanwhile. */
    public static void preload() {
        Thread loader = new Thread(
                () -> {
                    try {
                        Torch.load();
                    } catch (Torch.UnavailableException e) {
                        // Whoever needs the engine tries again and reports this.
                    }
                },
                "jlic-engine-loader");
        loader.setDaemon(true);
        loader.start();
    }

    /** Loads the engine now. */
    static void require() throws ModelException {
        try {
            Torch.load();
        } catch (Torch.UnavailableException e) {
            throw new ModelException(String.valueOf(e.getMessage()), e);
        }
    }
}
