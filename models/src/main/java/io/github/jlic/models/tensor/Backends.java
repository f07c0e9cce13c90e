package io.github.jlic.models.tensor;

import java.util.List;
import java.util.ServiceLoader;

/** The backends on the class path. */
public final class Backends {
    private static final List<Backend> ALL = ServiceLoader.load(Backend.class, Backend.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();

    private Backends() {}

    /** The one that can do everything. */
    public static Backend training() {
        return ALL.stream()
                .filter(TrainingBackend.class::isInstance)
                .findFirst()
                .orElseThrow(() -> new Backend.UnavailableException(
                        "this needs the PyTorch engine; add the artifact io.github.jlic:jlic-torch", null));
    }
}
