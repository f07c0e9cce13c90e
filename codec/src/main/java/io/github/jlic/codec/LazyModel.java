package io.github.jlic.codec;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.models.Engine;
import io.github.jlic.models.Model;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.tensor.Device;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A model that is read and loaded when first needed. */
final class LazyModel implements AutoCloseable {
    @FunctionalInterface
    interface Source {
        ModelFile read() throws ModelException;
    }

    /** Where a codec computes. Without an engine, each call takes the fastest that can do its work. */
    record Placement(Optional<Engine> engine, Device device) {}

    private final Source source;
    private final Placement placement;
    private @Nullable ModelFile file;
    private @Nullable Model model;
    private @Nullable LazyModel searching;

    LazyModel(Source source, Placement placement) {
        this.placement = placement;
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
                model = Model.load(file(), engine(), placement.device());
            }
            return model;
        } catch (ModelException e) {
            throw unavailable(e);
        }
    }

    /** This model on the engine that an effort above 0 needs. */
    synchronized LazyModel searching() throws JlicException {
        if (placement.engine().equals(Optional.of(Engine.JAVA))) {
            throw new JlicException(
                    Reason.MODEL_UNAVAILABLE, "the Java engine has no effort above 0; choose the engine torch");
        }
        if (engine() == Engine.TORCH) {
            return this;
        }
        if (searching == null) {
            ModelFile read = file();
            searching = new LazyModel(() -> read, new Placement(Optional.of(Engine.TORCH), placement.device()));
        }
        return searching;
    }

    private Engine engine() throws JlicException {
        Engine fastest = placement.device() == Device.CPU ? Engine.fastestFor(file().architecture()) : Engine.TORCH;
        return placement.engine().orElse(fastest);
    }

    @Override
    public synchronized void close() {
        if (searching != null) {
            searching.close();
        }
        if (model != null) {
            model.close();
        }
    }

    static JlicException unavailable(ModelException cause) {
        return new JlicException(Reason.MODEL_UNAVAILABLE, String.valueOf(cause.getMessage()), cause);
    }
}
