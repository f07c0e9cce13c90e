/** Measures of quality, and Bjøntegaard deltas. */
module io.github.jlic.evaluation {
    requires static org.jspecify;
    requires transitive io.github.jlic.image;
    requires transitive io.github.jlic.parallel;

    exports io.github.jlic.codec.quality;
}
