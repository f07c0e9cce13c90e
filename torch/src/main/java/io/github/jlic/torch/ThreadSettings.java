package io.github.jlic.torch;

import ai.djl.pytorch.jni.JniUtils;
import io.github.jlic.parallel.Workers;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** PyTorch's settings for each thread. An application that uses DJL itself finds them as it left them. */
final class ThreadSettings {
    private ThreadSettings() {}

    static <T extends @Nullable Object> T around(Supplier<T> work) {
        Workers.coresPerTask().ifPresent(ThreadSettings::useCores);
        boolean recordedGradients = JniUtils.isGradMode();
        // Gradients are recorded only where a tensor asks for them.
        JniUtils.setGradMode(true);
        // The graph optimiser makes the second and third call of a script slow and the later ones no faster. It cannot
        // be asked for its setting, but DJL sets it again before each call of a model.
        JniUtils.setGraphExecutorOptimize(false);
        try {
            return work.get();
        } finally {
            JniUtils.setGradMode(recordedGradients);
        }
    }

    /** Only for jlic's own threads, which keep the count: changing it empties their cache of convolutions. */
    private static synchronized void useCores(int count) {
        // Asking also makes PyTorch apply its default to this thread now, rather than over our choice later.
        if (JniUtils.getNumThreads() != count) {
            // The count also becomes the default for new threads, and a new thread can read that and put it back.
            int applications = OwnThread.call(JniUtils::getNumThreads);
            JniUtils.setNumThreads(count);
            OwnThread.call(() -> {
                JniUtils.setNumThreads(applications);
                return applications;
            });
        }
    }
}
