package io.github.jlic.models;

import java.util.List;
import java.util.ServiceLoader;

/** A model that ships with jlic. Implementations are found as services, and a file's id finds its model among them. */
public interface BuiltInModel {
    /** What to call it on the command line. The default model is {@link ModelFile#DEFAULT_NAME}. */
    String name();

    /** Its ids. Those of a released model are known without reading it. */
    default ModelId id() throws ModelException {
        return read().ids();
    }

    /** What it is for, in a few words. */
    String description();

    /** Reads it, or gives the copy that is still in memory. */
    ModelFile read() throws ModelException;

    /** All of them, the default first. */
    static List<BuiltInModel> all() {
        return ServiceLoader.load(BuiltInModel.class, BuiltInModel.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }
}
