package io.github.jlic.parallel;

import java.util.function.Supplier;

/** A value that is made on first use, after which what it was made from can be collected. */
public final class Lazy<T> {
    private Supplier<T> source;

    /** Takes what makes the value. */
    public Lazy(Supplier<T> make) {
        source = () -> {
            T value = make.get();
            source = () -> value;
            return value;
        };
    }

    /** The value. Other threads wait while one makes it. */
    public synchronized T get() {
        return source.get();
    }
}
