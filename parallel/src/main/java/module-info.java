/** Spreads work over threads, and stops it on request. */
module io.github.jlic.parallel {
    requires static org.jspecify;

    exports io.github.jlic.parallel;
}
