/** Training and fine-tuning of models. */
@SuppressWarnings({"requires-automatic"})
module io.github.jlic.train {
    requires static transitive org.jspecify;
    requires transitive io.github.jlic.codec;
    requires io.github.jlic.datasets;
    requires com.google.gson;
    requires xchart;

    exports io.github.jlic.train;
    exports io.github.jlic.train.optim;

    opens io.github.jlic.train to
            com.google.gson;
}
