package io.github.jlic.models;

import java.util.Optional;

/** A place where models come from, beside jlic's own files. Implementations are found as services. */
public interface ModelSource {
    /** The model of this name, if it has such a name. */
    default Optional<ModelFile> named(String name) throws ModelException {
        return Optional.empty();
    }

    /**
     * The model in a file that is not one of jlic's, if it knows that kind of file.
     *
     * @throws io.github.jlic.models.weights.WeightsException if the file is damaged
     */
    default Optional<ModelFile> convert(String name, byte[] file) throws ModelException {
        return Optional.empty();
    }
}
