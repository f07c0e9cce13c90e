package io.github.jlic.models.tensor;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Owns tensors and frees them when closed. A new tensor belongs to the innermost open scope of its thread, and none can
 * be made outside a scope, so native memory cannot leak. Autograd keeps what it needs alive by itself.
 */
public final class Scope implements AutoCloseable {
    private static final ScopedValue<Scope> INNERMOST = ScopedValue.newInstance();

    private final Backend backend;

    private final List<Tensor> owned = new ArrayList<>();

    /** Creates a scope for lasting tensors, such as weights, which are made in {@link #own}. */
    public Scope() {
        this(backend());
    }

    /** The same on a chosen backend, which the scopes within it inherit. */
    public Scope(Backend backend) {
        this.backend = backend;
    }

    /** That of the innermost scope. Outside any, the one that can do everything. */
    public static Backend backend() {
        return INNERMOST.isBound() ? INNERMOST.get().backend : Backends.training();
    }

    /** Runs {@code work}, and keeps all the tensors it makes until this scope is closed. */
    public <T extends @Nullable Object> T own(Supplier<T> work) {
        Supplier<T> within = () -> ScopedValue.where(INNERMOST, this).call(work::get);
        return INNERMOST.isBound() && backend.equals(backend()) ? within.get() : backend.session(within);
    }

    /** Runs {@code work} and frees all the tensors it makes. */
    public static <T extends @Nullable Object> T call(Supplier<T> work) {
        return call(backend(), work);
    }

    /** The same on a chosen backend. */
    public static <T extends @Nullable Object> T call(Backend backend, Supplier<T> work) {
        Scope scope = new Scope(backend);
        return scope.own(() -> {
            // Within the session, so that the next one finds the memory free.
            try (scope) {
                return work.get();
            }
        });
    }

    /** Runs {@code work} and frees all the tensors it makes. */
    public static void run(Runnable work) {
        run(backend(), work);
    }

    /** The same on a chosen backend. */
    public static void run(Backend backend, Runnable work) {
        Scope.<@Nullable Void>call(backend, () -> {
            work.run();
            return null;
        });
    }

    /** Runs {@code work} and frees the tensors it makes, except its result, which joins the surrounding scope. */
    public static Tensor result(Supplier<Tensor> work) {
        return results(() -> List.of(work.get())).getFirst();
    }

    /** As {@link #result}, for several tensors. */
    public static List<Tensor> results(Supplier<List<Tensor>> work) {
        try (Scope scope = new Scope()) {
            List<Tensor> results = scope.own(work);
            for (Tensor result : results) {
                if (scope.owned.remove(result)) {
                    adopt(result);
                }
            }
            return results;
        }
    }

    /** Gives the innermost scope a tensor that a backend has just made. */
    public static <T extends Tensor> T adopt(T tensor) {
        if (!INNERMOST.isBound()) {
            tensor.free();
            throw new IllegalStateException("tensors can be made only inside a Scope");
        }
        INNERMOST.get().owned.add(tensor);
        return tensor;
    }

    @Override
    public void close() {
        owned.forEach(Tensor::free);
        owned.clear();
    }
}
