package io.github.jlic.spark;

import io.github.jlic.batch.Converted;
import io.github.jlic.batch.FileEncoder;
import io.github.jlic.batch.InputFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What a task does with each file. The cores of an executor share one, and each uses only its own thread. */
interface Work {
    /** The content of an output, and what the user should know about it, a line each. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Output(byte[] bytes, List<String> notes) {
        static Output of(Converted converted) throws IOException {
            var bytes = new ByteArrayOutputStream();
            converted.content().writeTo(bytes);
            return new Output(bytes.toByteArray(), converted.notes());
        }
    }

    /** All that outputs depend on beside their inputs. */
    String settings();

    /** Whether a file is an input. By default that is an image, by its name or by its content. */
    default boolean takes(InputFile file) throws IOException {
        return FileEncoder.takes(file);
    }

    /** The name of an input's output, both within their folders. */
    String outputOf(String input);

    Output convert(byte[] input) throws IOException;

    /** Runs on the driver before anything is written. */
    default void prepare(Folder out) throws IOException {}

    /** Runs on the driver at the end. {@code outputs} fetches their text, by the names of the inputs. */
    default void finish(Folder in, Folder out, Supplier<Map<String, String>> outputs) throws IOException {}
}
