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
    private static final ThreadLocal<@Nullable Scope> INNERMOST = new ThreadLocal<>();

    private final List<Tensor> owned = new ArrayList<>();

    /** Creates a scope for lasting tensors, such as weights, which are made in {@link #own}. */
    public Scope() {}

    /** Runs {@code work}, and keeps all the tensors it makes until this scope is closed. */
    public <T extends @Nullable Object> T own(Supplier<T> work) {
        Torch.enterThread();
        Scope outer = INNERMOST.get();
        INNERMOST.set(this);
        try {
            return work.get();
        } finally {
            INNERMOST.set(outer);
        }
    }

    /** Runs {@code work} and frees all the tensors it makes. */
    public static <T extends @Nullable Object> T call(Supplier<T> work) {
        try (Scope scope = new Scope()) {
            return scope.own(work);
        }
    }

    /** Runs {@code work} and frees all the tensors it makes. */
    public static void run(Runnable work) {
        Scope.<@Nullable Void>call(() -> {
            work.run();
            return null;
        });
    }

    /** Runs {@code work} and frees the tensors it makes, except its result, which joins the surrounding scope. */
    public static Tensor result(Supplier<Tensor> work) {
        return results(() -> List.of(work.get())).get(0);
    }

    /** As {@link #result}, for several tensors. */
    public static List<Tensor> results(Supplier<List<Tensor>> work) {
        try (Scope scope = new Scope()) {
            List<Tensor> results = scope.own(work);
            for (Tensor result : results) {
                if (scope.owned.remove(result)) {
                    register(result);
                }
            }
            return results;
        }
    }

    static void register(Tensor tensor) {
        Scope scope = INNERMOST.get();
        if (scope == null) {
            tensor.free();
            throw new IllegalStateException("tensors can be made only inside a Scope");
        }
        scope.owned.add(tensor);
    }

    @Override
    public void close() {
        owned.forEach(Tensor::free);
        owned.clear();
    }
}
