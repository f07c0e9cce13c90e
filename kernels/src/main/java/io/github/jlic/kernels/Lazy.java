package io.github.jlic.kernels;

import java.util.function.Supplier;

/** A value that is made on first use, after which what it was made from can be collected. */
final class Lazy<T> {
    private Supplier<T> source;

    Lazy(Supplier<T> make) {
        source = () -> {
            T value = make.get();
            source = () -> value;
            return value;
        };
    }

    synchronized T get() {
        return source.get();
    }
}
