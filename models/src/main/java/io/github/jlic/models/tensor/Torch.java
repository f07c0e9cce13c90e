package io.github.jlic.models.tensor;

import ai.djl.engine.Engine;
import ai.djl.engine.StandardCapabilities;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.jni.JniUtils;
import ai.djl.util.Platform;
import org.jspecify.annotations.Nullable;

/** Loads PyTorch, offline, and holds its settings for each thread. */
public final class Torch {
    static {
        // Without these, DJL queries a cloud metadata address, sends telemetry and downloads libraries.
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("OPT_OUT_TRACKING", "true");
    }

    /** The native library cannot be loaded here. */
    public static final class UnavailableException extends RuntimeException {
        private static final long serialVersionUID = 1;

        UnavailableException(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }

    private static final ThreadLocal<int[]> THREAD_COUNT = ThreadLocal.withInitial(Torch::prepareThread);

    private static volatile @Nullable PtNDManager manager;

    private Torch() {}

    /** Loads the native library unless that has been done. */
    public static void load() {
        manager();
    }

    /** Loads it, and makes sure that it can use a device. */
    public static void load(Device device) {
        load();
        if (device == Device.CUDA && !Engine.getEngine("PyTorch").hasCapability(StandardCapabilities.CUDA)) {
            throw new UnavailableException(
                    "CUDA needs an NVIDIA GPU, the CUDA 12.8 runtime, and a jlic that was built with -Pcuda", null);
        }
    }

    /** Sets how many cores each operation of the calling thread may use. */
    public static void useThreads(int count) {
        int[] current = THREAD_COUNT.get();
        if (current[0] != count) {
            JniUtils.setNumThreads(count);
            current[0] = count;
        }
    }

    /** How many tensors hold native memory, for finding leaks. */
    public static int liveTensors() {
        return manager().getManagedArrays().size();
    }

    /** Makes sure that the calling thread has our settings. */
    static void enterThread() {
        THREAD_COUNT.get();
    }

    static PtNDManager manager() {
        PtNDManager loaded = manager;
        return loaded != null ? loaded : loadEngine();
    }

    private static synchronized PtNDManager loadEngine() {
        PtNDManager loaded = manager;
        if (loaded != null) {
            return loaded;
        }
        String platform = System.getProperty("os.name") + " on " + System.getProperty("os.arch");
        if (!hasNativeLibrary()) {
            throw new UnavailableException(
                    "there is no PyTorch library for " + platform
                            + " on the class path; jlic can be built for Linux (x86-64"
                            + " and Arm), Apple silicon and Windows (x86-64), and elsewhere only lossless files work",
                    null);
        }
        try {
            loaded = (PtNDManager) Engine.getEngine("PyTorch").newBaseManager(ai.djl.Device.cpu());
        } catch (RuntimeException | LinkageError e) {
            Throwable root = e;
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                root = cause;
            }
            throw new UnavailableException("cannot load PyTorch for " + platform + ": " + root.getMessage(), e);
        }
        manager = loaded;
        return loaded;
    }

    private static boolean hasNativeLibrary() {
        try {
            return !Platform.detectPlatform("pytorch").isPlaceholder();
        } catch (AssertionError unknownSystem) {
            return false;
        }
    }

    private static int[] prepareThread() {
        load();
        // The graph optimiser makes the second and third call of a script slow and the later ones no faster.
        JniUtils.setGraphExecutorOptimize(false);
        // Gradients are recorded only where a tensor asks for them. This would be off on the thread that loaded DJL.
        JniUtils.setGradMode(true);
        // Asking also makes PyTorch apply its default to this thread now, rather than over our choice later.
        return new int[] {JniUtils.getNumThreads()};
    }
}
