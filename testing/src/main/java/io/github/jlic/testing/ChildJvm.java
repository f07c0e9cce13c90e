package io.github.jlic.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs a main class of the test class path in a JVM of its own. */
public record ChildJvm(List<String> options, Map<String, String> environment) {
    /** A JVM like the present one. */
    public static final ChildJvm PLAIN = new ChildJvm(List.of(), Map.of());

    /** A JVM and an engine held to the oldest instruction set they support, which changes float results. */
    public static final ChildJvm OLD_CPU = new ChildJvm(
            List.of("-XX:+IgnoreUnrecognizedVMOptions", "-XX:UseAVX=0"),
            Map.of("ONEDNN_MAX_CPU_ISA", "SSE41", "ATEN_CPU_CAPABILITY", "default", "OMP_NUM_THREADS", "1"));

    /** The command, for a caller that wants to start and watch it. */
    public ProcessBuilder command(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.add("-Djlic.root=" + System.getProperty("jlic.root"));
        command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-cp", System.getProperty("java.class.path")));
        command.add(main.getName());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().putAll(environment);
        return builder;
    }

    /** Runs to a successful end and returns all that was printed. */
    public String run(Class<?> main, String... arguments) throws IOException, InterruptedException {
        return finish(command(main, arguments));
    }

    /** The same in a folder, which joins the class path. */
    public String runIn(Path folder, Class<?> main, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder builder = command(main, arguments).directory(folder.toFile());
        int classPath = builder.command().indexOf("-cp") + 1;
        builder.command().set(classPath, builder.command().get(classPath) + File.pathSeparator + folder);
        return finish(builder);
    }

    private static String finish(ProcessBuilder builder) throws IOException, InterruptedException {
        Path log = Files.createTempFile("child", ".log");
        Process process =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            assertTrue(process.waitFor(5, TimeUnit.MINUTES), "the child JVM did not end");
            String output = Files.readString(log);
            assertEquals(0, process.exitValue(), output);
            return output;
        } finally {
            process.destroyForcibly();
            Files.delete(log);
        }
    }
}
