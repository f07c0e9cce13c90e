package io.github.jlic.models;

import io.github.jlic.models.tensor.Torch;

/** The native tensor engine, which takes most of a second to load and is loaded once per process. */
public final class Engine {
    private interface Loading {
        void run() throws ModelException;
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

    private static void inBackground(Loading loading) {
        Thread loader = new Thread(
                () -> {
                    try {
                        loading.run();
                    } catch (ModelException e) {
                        // Whoever needs it tries again and reports this.
                    }
                },
                "jlic-loader");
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
