package io.github.jlic.compressai;

import io.github.jlic.models.Architecture;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import java.util.AbstractMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a model of the tensors of a PyTorch module, whichever release of CompressAI named them. */
final class StateDict {
    /** What PyTorch's wrappers for several devices and for compiling put in front. */
    private static final Pattern WRAPPERS = Pattern.compile("^((module|_orig_mod)\\.)+");

    /** Constants that CompressAI saves with every model. */
    private static final Pattern CONSTANT = Pattern.compile(".*\\.(pedestal|bound|scale_bound|target|mask)");

    /** What is no part of the network, but is kept for CompressAI's own files. */
    private static final Pattern TABLE =
            Pattern.compile(".*\\.(quantiles|scale_table|_quantized_cdf|_cdf_length|_offset)");

    private static final Pattern OLD_MATRIX = Pattern.compile("\\._matri(?:x|ces\\.)(\\d)$");
    private static final Pattern OLD_BIAS = Pattern.compile("\\._bias(?:es\\.)?(\\d)$");
    private static final Pattern OLD_FACTOR = Pattern.compile("\\._factor(?:s\\.)?(\\d)$");

    private StateDict() {}

    /** Finds the architecture and its widths, and finishes the model. */
    static ModelFile toModel(String name, Map<String, StoredTensor> saved) throws ModelException {
        Map<String, StoredTensor> tensors = new TreeMap<>();
        saved.forEach((key, tensor) -> {
            if (tensor.count() > 0 && !CONSTANT.matcher(key).matches()) {
                tensors.put(currentName(key), tensor);
            }
        });
        for (Architecture architecture : Architecture.all()) {
            Optional<Dimensions> dimensions = architecture.recognise(tensors);
            if (dimensions.isPresent()) {
                Watched watched = new Watched(tensors);
                ModelFile model = ModelFile.of(name, architecture, dimensions.get(), watched);
                requireAllUsed(model, tensors.keySet(), watched.asked);
                return model;
            }
        }
        throw new WeightsException("its tensors fit no known architecture; the first are "
                + String.join(", ", tensors.keySet().stream().limit(3).toList()));
    }

    private static String currentName(String key) {
        String name = WRAPPERS.matcher(key).replaceFirst("").replace(".downsample.", ".skip.");
        name = OLD_MATRIX.matcher(name).replaceFirst(".matrices.$1");
        name = OLD_BIAS.matcher(name).replaceFirst(".biases.$1");
        return OLD_FACTOR.matcher(name).replaceFirst(".factors.$1");
    }

    /** A variant with more layers would otherwise run without them, and make worse pictures than it was trained to. */
    private static void requireAllUsed(ModelFile model, Set<String> names, Set<Object> used) {
        for (String name : names) {
            if (!used.contains(name) && !TABLE.matcher(name).matches()) {
                throw new WeightsException(
                        "it resembles " + model.architecture().name() + ", which has no tensor " + name);
            }
        }
    }

    /** Tensors that note which of them a network asks for by name. */
    private static final class Watched extends AbstractMap<String, StoredTensor> {
        final Set<Object> asked = new HashSet<>();
        private final Map<String, StoredTensor> tensors;

        Watched(Map<String, StoredTensor> tensors) {
            this.tensors = tensors;
        }

        @Override
        public @Nullable StoredTensor get(Object name) {
            asked.add(name);
            return tensors.get(name);
        }

        @Override
        public Set<Entry<String, StoredTensor>> entrySet() {
            return tensors.entrySet();
        }
    }
}
