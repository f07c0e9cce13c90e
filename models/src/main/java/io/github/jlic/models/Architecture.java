package io.github.jlic.models;

import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.StoredTensor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/**
 * A kind of network. To add one, implement this and list the class in
 * {@code META-INF/services/io.github.jlic.models.Architecture}; it can then be trained and coded with.
 */
public interface Architecture {
    /** The name in model files and on the command line. */
    String name();

    /** The widths of a model trained from scratch. */
    Dimensions defaultDimensions();

    /** How pixels are scaled for the network, and whether that sets the rate. */
    Rate rate();

    /** The precision of the entropy network's integers. Its values must stay within {@code 2^(19 - fractionBits)}. */
    int fractionBits();

    /** How many latent positions the transforms must see around a tile for it to join its neighbours without a seam. */
    default int halo() {
        return 2;
    }

    /** Whether decoding is independent of a tensor or a dimension. Models that differ only in those read each other's files. */
    boolean isEncoderOnly(String tensor);

    /** The shape as it goes into a model's id: the same text for all shapes that decode alike. */
    default String canonicalShape(Dimensions dimensions) {
        return dimensions.canonical(name -> !isEncoderOnly(name));
    }

    /** Builds the network. A trainer calls this for every step, so it should do no more than wire up layers. */
    Network build(Dimensions dimensions, Materials materials);

    /** Builds a network that may depend on the tune and the step. Override this if yours does. */
    default ConditionalNetwork buildConditional(Dimensions dimensions, Materials materials) {
        Network network = build(dimensions, materials);
        return _ -> network;
    }

    /** Whether {@link Engine#JAVA} has all the operations that it codes with. */
    default boolean runsInJava() {
        return false;
    }

    /** Whether a model of these dimensions is trained for the eye as well as for PSNR. */
    default boolean hasTunes(Dimensions dimensions) {
        return false;
    }

    /**
     * Starting weights that depend on the training images, in place of those that the layers' initialisers give.
     *
     * @param sample makes a batch of crops, scaled as for the network
     */
    default Map<String, StoredTensor> start(Dimensions dimensions, Supplier<Tensor> sample) {
        return Map.of();
    }

    /** The widths of a PyTorch state dict, if its tensors are those of this architecture. */
    default Optional<Dimensions> recognise(Map<String, StoredTensor> tensors) {
        return Optional.empty();
    }

    /** All registered architectures. */
    static List<Architecture> all() {
        return ServiceLoader.load(Architecture.class, Architecture.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    /** The registered architecture of this name. */
    static Architecture named(String name) throws ModelException {

        for (Architecture architecture : ServiceLoader.load(Architecture.class, Architecture.class.getClassLoader())) {
            if (architecture.name().equals(name)) {
                return architecture;
            }
        }
        throw new ModelException("unknown architecture \"" + name + "\"; known are "
                + String.join(", ", all().stream().map(Architecture::name).toList())
                + " (CompressAI's are in the artifact io.github.jlic:jlic-compressai)");
    }
}
