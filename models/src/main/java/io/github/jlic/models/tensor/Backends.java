package io.github.jlic.models.tensor;

import java.util.Optional;
import java.util.ServiceLoader;

/** The backends on the class path. Each is made when it is first asked for. */
public final class Backends {
    private Backends() {}

    private static final class Java {
        static final Optional<Backend> FOUND = find(false);
    }

    private static final class Training {
        static final Optional<Backend> FOUND = find(true);
    }

    /** Whether there is a {@link #java} one. */
    public static boolean hasJava() {
        return Java.FOUND.isPresent();
    }

    /** The one that needs no native library. */
    public static Backend java() {
        return Java.FOUND.orElseThrow(() -> new Backend.UnavailableException(
                "this needs the Java engine; add the artifact io.github.jlic:jlic-kernels", null));
    }

    /** The one that can do everything. */
    public static Backend training() {
        return Training.FOUND.orElseThrow(() -> new Backend.UnavailableException(
                "this needs the PyTorch engine; add the artifact io.github.jlic:jlic-torch", null));
    }

    private static Optional<Backend> find(boolean trains) {
        return ServiceLoader.load(Backend.class, Backend.class.getClassLoader()).stream()
                .filter(provider -> TrainingBackend.class.isAssignableFrom(provider.type()) == trains)
                .findFirst()
                .map(ServiceLoader.Provider::get);
    }
}
