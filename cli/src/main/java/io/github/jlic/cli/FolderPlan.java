package io.github.jlic.cli;

import io.github.jlic.batch.Errors;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Pairs the files in a folder with their outputs, and reports those that cannot have one. */
final class FolderPlan extends SimpleFileVisitor<Path> {
    private static final boolean IGNORES_CASE = System.getProperty("os.name").matches("(Windows|Mac).*");

    record Job(Path in, Path out) {}

    private final Conversion conversion;
    private final Path from;
    private final Path to;
    private final Map<String, List<Job>> byOutput = new TreeMap<>();
    private final List<Job> jobs = new ArrayList<>();
    private int skipped;
    private int failed;

    private FolderPlan(Conversion conversion, Path from, Path to) {
        this.conversion = conversion;
        this.from = from;
        this.to = to;
    }

    static FolderPlan of(Conversion conversion, Path from, Path to) throws IOException {
        FolderPlan plan = new FolderPlan(conversion, from, to);
        Files.walkFileTree(from, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, plan);
        plan.byOutput.values().forEach(plan::admit);
        return plan;
    }

    List<Job> jobs() {
        return jobs;
    }

    /** Files of other kinds. */
    int skipped() {
        return skipped;
    }

    int failed() {
        return failed;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        try {
            if (attributes.isOther() || !conversion.takes(new LocalFile(file))) {
                skipped++;
            } else {
                Path out = new LocalFile(to.resolve(from.relativize(file))).withExtension(conversion.extension());
                String key = IGNORES_CASE ? out.toString().toLowerCase(Locale.ROOT) : out.toString();
                byOutput.computeIfAbsent(key, _ -> new ArrayList<>()).add(new Job(file, out));
            }
        } catch (IOException | InvalidPathException e) {
            fail(file, e);
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) {
        fail(file, failure);
        return FileVisitResult.CONTINUE;
    }

    private void admit(List<Job> rivals) {
        if (rivals.size() == 1) {
            jobs.addAll(rivals);
            return;
        }
        List<String> names =
                rivals.stream().map(job -> job.in.toString()).sorted().toList();
        Errors.print(String.join(" and ", names) + " would share the output " + rivals.getFirst().out + "; rename one");
        failed += rivals.size();
    }

    private void fail(Path file, Exception failure) {
        Errors.report(file.toString(), failure);
        failed++;
    }
}
