package io.github.jlic.cli;

import io.github.jlic.batch.Converted;
import java.io.IOException;

/** What encoding and decoding do differently. {@link Transfer} does the rest. Called from several threads. */
interface Conversion {
    /** The extension of outputs that the user did not name. */
    String extension();

    /** Whether a file found in a folder is meant to be converted. */
    boolean takes(LocalFile file) throws IOException;

    /** The pixels that converting a file holds in memory. */
    long pixels(LocalFile file) throws IOException;

    /** Converts one input, which is the only one if {@code alone}. */
    Converted convert(Operand in, Operand out, boolean alone) throws IOException;
}
