package io.github.jlic.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jlic.batch.Audience;
import io.github.jlic.batch.Errors;
import io.github.jlic.codec.JlicException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import javax.imageio.ImageIO;
import org.apache.hadoop.security.AccessControlException;
import scala.Tuple2;

/**
 * The executors' side of a job.
 *
 * @param arguments the command line
 * @param settings what that came to on the driver
 */
record Assignment(List<String> arguments, String settings, Folder in, Folder out) implements Serializable {
    /** One for the life of an executor, so its cores and tasks share one model. */
    private static final Map<List<String>, Work> OPEN = new ConcurrentHashMap<>();

    Tuple2<String, String> keyedByOutput(String file) {
        return new Tuple2<>(work().outputOf(file), file);
    }

    /** Makes an output from the one input among the files that would have it, unless it is there. */
    Tally process(Tally tally, Tuple2<String, Iterable<String>> outputAndFiles) throws IOException {
        String output = outputAndFiles._1();
        List<String> inputs = inputsAmong(outputAndFiles._2(), tally);
        if (inputs.size() > 1) {
            inputs.forEach(
                    input -> tally.addFailure(input, "another input would also give " + output + "; rename one"));
        } else if (inputs.size() == 1 && out.exists(output)) {
            tally.addPresent();
        } else if (inputs.size() == 1) {
            convert(inputs.getFirst(), output, tally);
        }
        return tally;
    }

    /** An input and the text of its output, if it has one. */
    Iterator<Tuple2<String, String>> withOutputText(String file) throws IOException {
        String output = work().outputOf(file);
        return out.exists(output)
                ? List.of(new Tuple2<>(file, new String(out.read(output), UTF_8)))
                        .iterator()
                : List.<Tuple2<String, String>>of().iterator();
    }

    private List<String> inputsAmong(Iterable<String> files, Tally tally) throws IOException {
        List<String> inputs = new ArrayList<>();
        Work work = work();
        for (String file : files) {
            try {
                if (work.takes(in.file(file))) {
                    inputs.add(file);
                } else {
                    tally.addSkipped();
                }
            } catch (IOException e) {
                recordIfLasting(file, e, tally);
            }
        }
        return inputs;
    }

    /** What is wrong with the input is recorded. What is wrong with this machine or a file system fails the task. */
    private void convert(String input, String output, Tally tally) throws IOException {
        Work work = work();
        Audience audience;
        byte[] content;
        try {
            audience = in.audienceOf(input);
            content = in.read(input);
        } catch (IOException e) {
            recordIfLasting(input, e, tally);
            return;
        } catch (OutOfMemoryError e) {
            tally.addFailure(input, describe(e));
            return;
        }
        Work.Output converted;
        try {
            converted = work.convert(content);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (isTheMachines(e)) {
                throw e;
            }
            tally.addFailure(input, describe(e));
            return;
        }
        out.mirror(Folder.parentOf(output), in, Folder.parentOf(input));
        out.create(output, converted.bytes(), audience);
        tally.addWritten(input, converted);
    }

    /** Any other failure to read may pass, so it fails the task, which Spark tries again. */
    private static void recordIfLasting(String file, IOException failure, Tally tally) throws IOException {
        switch (failure) {
            case FileNotFoundException _,
                    AccessControlException _,
                    AccessDeniedException _,
                    Folder.TooLargeException _ -> tally.addFailure(file, describe(failure));
            default -> throw failure;
        }
    }

    private static boolean isTheMachines(Throwable failure) {
        return failure instanceof CancellationException
                || (failure instanceof JlicException coding
                        && coding.reason() == JlicException.Reason.MODEL_UNAVAILABLE);
    }

    private static String describe(Throwable failure) {
        return Errors.isOutOfMemory(failure) ? "out of memory; raise --executor-memory" : Errors.describe(failure);
    }

    private Work work() {
        return OPEN.computeIfAbsent(arguments, _ -> {
            System.setProperty("java.awt.headless", "true");
            // The job's jar joins an executor after it has started.
            ImageIO.scanForPlugins();
            try {
                Work work = Main.task(arguments).open();
                if (!work.settings().equals(settings)) {
                    throw new IOException(
                            "this executor has other models or codecs than the driver: " + work.settings());
                }
                return work;
            } catch (IOException e) {
                throw new UncheckedIOException(Errors.describe(e), e);
            }
        });
    }
}
