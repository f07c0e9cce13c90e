package io.github.jlic.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Arrays;

/** One run of the command in this JVM, with the standard streams captured. */
final class Run {
    final int status;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    private Run(byte[] input, Object... arguments) {
        InputStream oldIn = System.in;
        PrintStream oldOut = System.out;
        PrintStream oldErr = System.err;
        System.setIn(new ByteArrayInputStream(input));
        System.setOut(new PrintStream(out, true, UTF_8));
        System.setErr(new PrintStream(err, true, UTF_8));
        try {
            status = Main.run(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        } finally {
            System.setIn(oldIn);
            System.setOut(oldOut);
            System.setErr(oldErr);
        }
    }

    static Run jlic(Object... arguments) {
        return new Run(new byte[0], arguments);
    }

    static Run piped(byte[] input, Object... arguments) {
        return new Run(input, arguments);
    }

    byte[] bytes() {
        return out.toByteArray();
    }

    String out() {
        return out.toString(UTF_8);
    }

    String err() {
        return err.toString(UTF_8);
    }

    Run succeeds() {
        assertThat(status).as(err()).isZero();
        return this;
    }

    /** Fails with one line, which names the cause. */
    void failsWith(String cause) {
        assertThat(status).as(out()).isNotZero();
        assertThat(err()).startsWith("jlic: ").contains(cause).hasLineCount(1).doesNotContain("Exception");
    }
}
