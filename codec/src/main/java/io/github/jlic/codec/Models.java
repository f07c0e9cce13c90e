package io.github.jlic.codec;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.models.BuiltInModel;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The model that a codec encodes with, and the built-in ones. They are freed when the owner and the last user are done. */
final class Models {
    private static final List<BuiltInModel> SHIPPED = BuiltInModel.all();

    private final Optional<LazyModel> chosen;
    private final LazyModel standard;
    private final LazyModel.Placement placement;
    private final Map<String, LazyModel> builtIn = new ConcurrentHashMap<>();

    /** The owner counts as one, so at zero the models are gone for good. */
    private final AtomicInteger users = new AtomicInteger(1);

    Models(Optional<LazyModel.Source> chosen, LazyModel.Placement placement) {
        this.placement = placement;
        this.chosen = chosen.map(source -> new LazyModel(source, placement));
        standard = new LazyModel(ModelFile::builtIn, placement);
        builtIn.put(ModelFile.DEFAULT_NAME, standard);
    }

    LazyModel forEncoding() {
        return chosen.orElse(standard);
    }

    /** The model that has this id in files of a format version. */
    LazyModel withId(int id, int version) throws JlicException {
        if (chosen.isPresent() && chosen.get().file().ids().inVersion(version) == id) {
            return chosen.get();
        }
        try {
            // The default comes last, as it has to be read for its id.
            for (BuiltInModel model : SHIPPED.reversed()) {
                if (model.id().inVersion(version) == id) {
                    return builtIn.computeIfAbsent(model.name(), _ -> new LazyModel(model::read, placement));
                }
            }
        } catch (ModelException e) {
            throw LazyModel.unavailable(e);
        }
        ModelFile file = forEncoding().file();
        throw new JlicException(
                Reason.WRONG_MODEL,
                "the file needs the model with id %08x, but model %s has id %08x; name the model that encoded it"
                        .formatted(id, file.name(), file.ids().inVersion(version)));
    }

    /** Counts one more user, unless the models are gone. */
    boolean retain() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void release() {
        if (users.decrementAndGet() == 0) {
            chosen.ifPresent(LazyModel::close);
            builtIn.values().forEach(LazyModel::close);
        }
    }
}
