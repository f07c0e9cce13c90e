/** An rANS coder, its probability tables and a trellis quantiser. */
module io.github.jlic.entropy {
    requires static org.jspecify;

    exports io.github.jlic.entropy;
    exports io.github.jlic.entropy.compressai;
    exports io.github.jlic.entropy.trellis;
}
