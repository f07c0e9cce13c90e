package io.github.jlic.torch;

import ai.djl.engine.Engine;
import ai.djl.engine.StandardCapabilities;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.util.Platform;
import ai.djl.util.Utils;
import io.github.jlic.models.tensor.Backend;
import io.github.jlic.models.tensor.Device;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Loads PyTorch once, without the network. */
final class NativeEngine {
    private static final String NAME = "PyTorch";
    private static final String LIBRARY_PATH = "PYTORCH_LIBRARY_PATH";

    private static volatile @Nullable PtNDManager manager;

    private NativeEngine() {}

    static void require(Device device) {
        manager();
        if (device == Device.CUDA && !Engine.getEngine(NAME).hasCapability(StandardCapabilities.CUDA)) {
            throw new Backend.UnavailableException(
                    "CUDA needs an NVIDIA GPU, and PyTorch's build for CUDA 12.8 in " + LIBRARY_PATH, null);
        }
    }

    static PtNDManager manager() {
        PtNDManager loaded = manager;
        return loaded != null ? loaded : loadOnce();
    }

    private static synchronized PtNDManager loadOnce() {
        PtNDManager loaded = manager;
        try {
            loaded = loaded != null ? loaded : OwnThread.call(NativeEngine::load);
        } catch (CompletionException e) {
            Throwable root = e;
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                root = cause;
            }
            throw new Backend.UnavailableException(
                    "cannot load PyTorch for " + System.getProperty("os.name") + " on " + System.getProperty("os.arch")
                            + ": " + root.getMessage(),
                    e);
        }
        manager = loaded;
        return loaded;
    }

    private static PtNDManager load() {
        // Without the first two, DJL queries a cloud metadata address, sends telemetry and downloads libraries.
        Map<String, String> settings = new HashMap<>(Map.of("ai.djl.offline", "true", "OPT_OUT_TRACKING", "true"));
        if (Utils.getEnvOrSystemProperty(LIBRARY_PATH) == null) {
            settings.put(LIBRARY_PATH, EngineCache.unpacked(bundledPlatform()).toString());
        }
        if (Objects.equals(Engine.class.getClassLoader(), LibraryLoader.class.getClassLoader())) {
            settings.put("ai.djl.pytorch.native_helper", LibraryLoader.class.getName());
        }
        return withProperties(
                settings, () -> (PtNDManager) Engine.getEngine(NAME).newBaseManager(ai.djl.Device.cpu()));
    }

    private static Platform bundledPlatform() {
        try {
            Platform platform = Platform.detectPlatform("pytorch");
            if (!platform.isPlaceholder()) {
                return platform;
            }
        } catch (AssertionError unknownSystem) {
            // It has no library either.
        }
        throw new IllegalStateException("no library for it is on the class path; there are builds for Linux (x86-64"
                + " and Arm), Apple silicon and Windows (x86-64)");
    }

    /** DJL takes its settings from system properties, which belong to the application. */
    private static <T> T withProperties(Map<String, String> settings, Supplier<T> work) {
        Map<String, Optional<String>> before = new HashMap<>();
        settings.forEach((key, value) -> before.put(key, Optional.ofNullable(System.setProperty(key, value))));
        try {
            return work.get();
        } finally {
            before.forEach((key, old) ->
                    old.ifPresentOrElse(value -> System.setProperty(key, value), () -> System.clearProperty(key)));
        }
    }
}
