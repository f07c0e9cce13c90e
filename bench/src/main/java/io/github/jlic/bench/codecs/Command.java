package io.github.jlic.bench.codecs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A program and its arguments, with placeholders in braces. It is run without a shell. */
record Command(List<String> words) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([a-z]+)}");
    private static final int QUOTED_LINES = 2;

    /** How a program ended: its exit status, all that it printed, and its wall time. */
    record Outcome(int status, String output, double seconds) {}

    String program() {
        return words.getFirst();
    }

    List<String> placeholders() {
        return words.stream()
                .flatMap(word -> PLACEHOLDER.matcher(word).results().map(match -> match.group(1)))
                .toList();
    }

    /** Fills in the placeholders that have a value. A value never becomes several words. */
    Command with(Map<String, String> values) {
        return new Command(words.stream()
                .map(word -> PLACEHOLDER
                        .matcher(word)
                        .replaceAll(
                                match -> Matcher.quoteReplacement(values.getOrDefault(match.group(1), match.group()))))
                .toList());
    }

    /** The program's file: on PATH if it is a bare name. */
    Optional<Path> locate() {
        Stream<String> folders = Path.of(program()).getParent() == null
                ? Pattern.compile(File.pathSeparator)
                        .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                : Stream.of("");
        return folders.flatMap(folder -> Stream.of(Path.of(folder, program()), Path.of(folder, program() + ".exe")))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .map(Path::toAbsolutePath)
                .findFirst();
    }

    /** Runs in a scratch folder. Past the limit, the program and what it started are ended. */
    Outcome run(Path folder, Duration limit) throws IOException {
        List<String> located = new ArrayList<>(words);
        located.set(0, locate().map(Path::toString).orElse(program()));
        Path log = folder.resolve("program.log");
        ProcessBuilder builder = new ProcessBuilder(located)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        long start = System.nanoTime();
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            if (!process.waitFor(limit.toSeconds(), TimeUnit.SECONDS)) {
                throw new IOException(program() + " did not finish in " + limit.toSeconds() + " s");
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            return new Outcome(process.exitValue(), new String(Files.readAllBytes(log), UTF_8), seconds);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(program() + " was interrupted");
        } finally {
            if (process.isAlive()) {
                List<ProcessHandle> children = process.descendants().toList();
                process.destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    /** An error that says {@code what} the program did, and quotes its last words. */
    IOException failure(String what, Outcome outcome) {
        List<String> lines = outcome.output()
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        String said = String.join(" ", lines.subList(Math.max(0, lines.size() - QUOTED_LINES), lines.size()));
        return new IOException("`" + this + "` " + what + (said.isEmpty() ? "" : ": " + said));
    }

    @Override
    public String toString() {
        return String.join(" ", words);
    }
}
