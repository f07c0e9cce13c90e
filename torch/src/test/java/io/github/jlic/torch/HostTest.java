package io.github.jlic.torch;

import static org.assertj.core.api.Assertions.assertThat;

import ai.djl.ndarray.NDScope;
import ai.djl.pytorch.jni.JniUtils;
import io.github.jlic.models.tensor.Device;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.parallel.Workers;
import io.github.jlic.testing.ChildJvm;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine inside an application that has its own class loaders, and uses DJL itself. */
class HostTest {
    @Test
    void theApplicationsSettingsStayAsTheyWere() {
        NativeEngine.require(Device.CPU);
        int threads = JniUtils.getNumThreads();
        JniUtils.setGradMode(false);

        assertThat(Scope.call(JniUtils::isGradMode)).isTrue();
        assertThat(new Workers(threads + 1).call(() -> Scope.call(JniUtils::getNumThreads)))
                .isEqualTo(threads + 1);

        assertThat(JniUtils.isGradMode()).isFalse();
        assertThat(JniUtils.getNumThreads()).isEqualTo(threads);
        assertThat(OwnThread.call(JniUtils::getNumThreads)).isEqualTo(threads);
        assertThat(System.getProperties())
                .doesNotContainKeys("ai.djl.offline", "OPT_OUT_TRACKING", "PYTORCH_LIBRARY_PATH");
    }

    @Test
    void theApplicationsScopeFreesNoTensorOfOurs() {
        try (Scope scope = new Scope()) {
            Tensor lasting;
            try (var _ = new NDScope()) {
                lasting = scope.own(() -> Tensor.full(2, 3));
            }
            assertThat(lasting.toArray()).containsExactly(2, 2, 2);
        }
    }

    @Test
    void itLoadsAgainAfterARedeployAndMendsItsCacheInAPrivateFolder(@TempDir Path temporary) throws Exception {
        Path shared = Files.createDirectories(temporary.resolve(".djl.ai"));
        ChildJvm homeless = new ChildJvm(
                List.of(
                        "-Duser.home="
                                + Files.createFile(temporary.resolve("file")).resolve("home"),
                        "-Djava.io.tmpdir=" + temporary),
                Map.of());
        assertThat(homeless.run(Container.class)).contains("9.0 9.0");
        Path cache = temporary.resolve("jlic-engine-" + System.getProperty("user.name"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache)))
                .isEqualTo("rwx------");
        assertThat(shared).isEmptyDirectory();

        try (Stream<Path> files = Files.find(cache, 3, (file, _) -> file.endsWith(System.mapLibraryName("c10")))) {
            Files.write(files.findFirst().orElseThrow(), new byte[4096], StandardOpenOption.WRITE);
        }
        assertThat(homeless.run(Container.class)).contains("9.0 9.0");
    }

    /** Deploys twice, each time in a loader that the thread's own cannot see into. */
    static final class Container {
        private Container() {}

        static void main() throws Exception {
            Thread.currentThread().setContextClassLoader(ClassLoader.getPlatformClassLoader());
            List<URL> jars = new ArrayList<>();
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                jars.add(Path.of(entry).toUri().toURL());
            }
            for (int deployment = 0; deployment < 2; deployment++) {
                try (var loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
                    System.out.print(loader.loadClass(Application.class.getName())
                                    .getMethod("run")
                                    .invoke(null) + " ");
                }
            }
        }
    }

    /** What is deployed. */
    public static final class Application {
        private Application() {}

        public static float run() {
            return Scope.call(() -> Tensor.scalar(3).square().item());
        }
    }
}
