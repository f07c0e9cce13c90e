package io.github.jlic.codec;

import java.util.function.DoubleConsumer;

/** Reports the stages of an encoding as one share that only rises. */
final class Progress {
    private final DoubleConsumer listener;
    private double done;

    Progress(DoubleConsumer listener) {
        this.listener = listener;
    }

    /** A listener for a stage that takes the given part of what is left. */
    synchronized DoubleConsumer stage(double part) {
        double start = done;
        return share -> report(start + (1 - start) * part * share);
    }

    synchronized void report(double share) {
        if (share > done) {
            done = share;
            listener.accept(share);
        }
    }
}
