package io.github.jlic.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/** One spark-submit of the packaged job, on a Spark that listens on the loopback address only. */
final class Submission implements AutoCloseable {
    static final String TWO_EXECUTORS = "local-cluster[2,1,1024]";
    static final String IN_THE_DRIVER = "local[2]";

    private static final Path TARGET = Path.of(System.getProperty("jlic.root"), "spark", "target");
    static final Path JAR = TARGET.resolve("jlic-spark.jar");

    private final Path log = Files.createTempFile("spark", ".log");
    private final Process process;

    Submission(String master, Object... arguments) throws IOException {
        this(master, List.of(), arguments);
    }

    Submission(String master, List<String> options, Object[] arguments) throws IOException {
        Path home = TARGET.resolve("spark-home");
        // This file tells Spark that its jars are in one folder.
        Files.writeString(home.resolve("RELEASE"), "");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(List.of("-cp", home.resolve("jars") + "/*", "org.apache.spark.deploy.SparkSubmit"));
        command.addAll(List.of("--master", master, "--conf", "spark.ui.enabled=false"));
        command.addAll(List.of("--conf", "spark.master.rest.enabled=false"));
        command.addAll(options);
        command.add(JAR.toString());
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME", home.toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_IP", "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME", "localhost"));
        process = builder.start();
    }

    /** Runs to an end with this status, and returns all that was printed. */
    static String run(int status, String master, Object... arguments) throws IOException, InterruptedException {
        try (var submission = new Submission(master, arguments)) {
            return submission.await(status);
        }
    }

    boolean isRunning() {
        return process.isAlive();
    }

    List<ProcessHandle> executors() {
        return process.descendants()
                .filter(child -> child.info().commandLine().orElse("").contains("ExecutorBackend"))
                .toList();
    }

    String await(int status) throws IOException, InterruptedException {
        boolean ended = process.waitFor(2, TimeUnit.MINUTES);
        String output = Files.readString(log);
        assertThat(ended).as("%s", output).isTrue();
        assertThat(process.exitValue()).as("%s", output).isEqualTo(status);
        return output;
    }

    @Override
    public void close() throws IOException {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        Files.delete(log);
    }
}
