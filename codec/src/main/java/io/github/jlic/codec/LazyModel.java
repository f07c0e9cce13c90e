package io.github.jlic.codec;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.models.Model;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.tensor.Device;
import org.jspecify.annotations.Nullable;

/** A model that is read and loaded when first needed. */
final class LazyModel implements AutoCloseable {
    @FunctionalInterface
    interface Source {
        ModelFile read() throws ModelException;
    }

    private final Source source;
    private final Device device;
    private @Nullable ModelFile file;
    private @Nullable Model model;

    LazyModel(Source source, Device device) {
        this.device = device;
        this.source = source;
    }

    synchronized ModelFile file() throws JlicException {
        try {
            if (file == null) {
                file = source.read();
            }
            return file;
        } catch (ModelException e) {
            throw unavailable(e);
        }
    }

    synchronized Model loaded() throws JlicException {
        try {
            if (model == null) {
                model = Model.load(file(), device);
            }
            return model;
        } catch (ModelException e) {
            throw unavailable(e);
        }
    }

    @Override
    public synchronized void close() {
        if (model != null) {
            model.close();
        }
    }

    static JlicException unavailable(ModelException cause) {
        return new JlicException(Reason.MODEL_UNAVAILABLE, String.valueOf(cause.getMessage()), cause);
    }
}
