package io.github.jlic.codec;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.models.Model;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.coding.TiledCoder;
import io.github.jlic.models.tensor.Device;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A model that is read and loaded when first needed, and freed when it is closed and its last user is done. */
final class LazyModel {
    @FunctionalInterface
    interface Source {
        ModelFile read() throws ModelException;
    }

    private final Source source;
    private final int threads;
    private final Device device;

    /** The owner counts as one, so at zero the model is gone for good. */
    private final AtomicInteger users = new AtomicInteger(1);

    private @Nullable ModelFile file;
    private @Nullable Model model;
    private @Nullable TiledCoder coder;

    LazyModel(Source source, int threads, Device device) {
        this.device = device;
        this.source = source;
        this.threads = threads;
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

    /** To be used only between {@link #retain} and {@link #release}. */
    synchronized TiledCoder coder() throws JlicException {
        try {
            if (coder == null) {
                model = Model.load(file(), device);
                coder = new TiledCoder(model, threads);
            }
            return coder;
        } catch (ModelException e) {
            throw unavailable(e);
        }
    }

    /** Counts one more user, unless the model is gone. */
    boolean retain() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void release() {
        if (users.decrementAndGet() == 0) {
            free();
        }
    }

    private synchronized void free() {
        if (model != null) {
            model.close();
        }
    }

    private static JlicException unavailable(ModelException cause) {
        return new JlicException(Reason.MODEL_UNAVAILABLE, String.valueOf(cause.getMessage()), cause);
    }
}
