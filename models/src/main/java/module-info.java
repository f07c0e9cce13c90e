/** Compression networks, written against the named operations of a backend. */
module io.github.jlic.models {
    requires static transitive org.jspecify;
    requires transitive io.github.jlic.entropy;
    requires transitive io.github.jlic.parallel;
    requires com.google.gson;

    exports io.github.jlic.models;
    exports io.github.jlic.models.coding;
    exports io.github.jlic.models.latent;
    exports io.github.jlic.models.layers;
    exports io.github.jlic.models.tensor;
    exports io.github.jlic.models.weights;

    uses io.github.jlic.models.Architecture;
    uses io.github.jlic.models.BuiltInModel;
    uses io.github.jlic.models.ModelSource;
    uses io.github.jlic.models.tensor.Backend;

    provides io.github.jlic.models.Architecture with
            io.github.jlic.models.lapped.LappedArchitecture;
}
