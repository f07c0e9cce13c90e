package io.github.jlic.cli;

import io.github.jlic.batch.Converted;
import io.github.jlic.batch.Errors;
import io.github.jlic.cli.FolderPlan.Job;
import io.github.jlic.parallel.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Converts the files of a folder, as many at once as there are threads and as fit a budget of pixels. */
final class FolderRun {
    private static final long PIXELS_PER_THREAD = 16 << 20;

    /** A picture takes up to 8 bytes a pixel, a coder may hold a second one, and the collector needs room. */
    private static final long HEAP_BYTES_PER_PIXEL = 32;

    private final Conversion conversion;
    private final ForceOption force;
    private final int threads;
    private final Path from;
    private final Path to;
    private final int budget;
    private final Semaphore room;
    private final AtomicInteger converted = new AtomicInteger();
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong pixels = new AtomicLong();

    FolderRun(Conversion conversion, ForceOption force, int threads, Path from, Path to) {
        this.conversion = conversion;
        this.force = force;
        this.threads = threads;
        this.from = from;
        this.to = to;
        long fitting = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_PIXEL;
        budget = Math.clamp(Math.min(fitting, threads * PIXELS_PER_THREAD), 1, Integer.MAX_VALUE);
        room = new Semaphore(budget, true);
    }

    /** Returns the exit status. */
    int run(String task) throws IOException {
        long start = System.nanoTime();
        FolderPlan plan = FolderPlan.of(conversion, from, to);
        List<Job> jobs = plan.jobs();
        if (jobs.isEmpty() && plan.failed() == 0) {
            throw new IOException(from + " holds no files to " + task);
        }
        try (Progress progress = new Progress(task, jobs.size())) {
            new Workers(threads).forEach(jobs, job -> {
                attempt(job);
                progress.step();
            });
        }
        int failed = plan.failed() + jobs.size() - converted.get();
        System.out.println(
                Errors.printable(to.toString()) + ": " + converted + (converted.get() == 1 ? " file" : " files")
                        + (converted.get() == 0 ? "" : ", " + Transfer.figures(bytes.get(), pixels.get(), start))
                        + (failed == 0 ? "" : "; " + failed + " failed")
                        + (plan.skipped() == 0 ? "" : "; " + plan.skipped() + " of other kinds skipped"));
        return failed == 0 ? 0 : Errors.FAILED;
    }

    private void attempt(Job job) {
        try {
            force.check(job.out());
            // A picture past the budget takes all of it, and so runs alone.
            int share = Math.clamp(conversion.pixels(new LocalFile(job.in())), 1, budget);
            try {
                convertWithin(share, job);
            } catch (IOException | OutOfMemoryError e) {
                if (!Errors.isOutOfMemory(e)) {
                    throw e;
                }
                // Other pictures may have been in the way, even finished ones that a thread had yet to let go of.
                convertWithin(budget, job);
            }
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            Errors.report(job.in().toString(), e);
        }
    }

    private void convertWithin(int share, Job job) throws IOException {
        room.acquireUninterruptibly(share);
        try {
            convert(job);
        } finally {
            room.release(share);
        }
    }

    private void convert(Job job) throws IOException {
        Operand in = new Operand(job.in());
        Operand out = new Operand(job.out());
        Converted result = conversion.convert(in, out, false);
        LocalAccess.mirrorFolders(in.file().folder(), out.file().folder(), from.toAbsolutePath());
        bytes.addAndGet(out.write(force, result, in));
        result.notes().forEach(note -> Errors.print(job.in() + ": " + note));
        converted.incrementAndGet();
        pixels.addAndGet(result.layout().pixels());
    }
}
