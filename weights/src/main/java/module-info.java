/** The models that ship with jlic. */
module io.github.jlic.weights {
    requires static org.jspecify;
    requires io.github.jlic.models;

    provides io.github.jlic.models.BuiltInModel with
            io.github.jlic.weights.ShippedModel.Default,
            io.github.jlic.weights.ShippedModel.First;
}
