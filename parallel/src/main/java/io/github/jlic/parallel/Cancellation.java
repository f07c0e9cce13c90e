package io.github.jlic.parallel;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/** Stops work when its thread is interrupted or its caller asks. It follows the work onto the threads of {@link Workers}. */
public final class Cancellation {
    private static final ScopedValue<BooleanSupplier> REQUESTED = ScopedValue.newInstance();

    private Cancellation() {}

    /** Runs {@code work}, which is cancelled once {@code requested} is true. Any thread may ask that. */
    public static <T, E extends Exception> T when(BooleanSupplier requested, ScopedValue.CallableOp<T, E> work)
            throws E {
        return including(requested).call(work);
    }

    /** Throws {@link CancellationException} if the work is to stop. An interrupted thread stays so. */
    public static void check() {
        if (Thread.currentThread().isInterrupted() || present().getAsBoolean()) {
            throw new CancellationException("the work was interrupted");
        }
    }

    static ScopedValue.Carrier including(BooleanSupplier requested) {
        BooleanSupplier outer = present();
        return ScopedValue.where(REQUESTED, () -> requested.getAsBoolean() || outer.getAsBoolean());
    }

    private static BooleanSupplier present() {
        return REQUESTED.orElse(() -> false);
    }
}
