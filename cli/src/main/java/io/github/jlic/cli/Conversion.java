package io.github.jlic.cli;

import io.github.jlic.codec.image.AtomicFile;
import io.github.jlic.codec.image.PictureLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What encoding and decoding do differently. {@link Transfer} does the rest. Called from several threads. */
interface Conversion {
    /**
     * A converted picture that has yet to be written.
     *
     * @param codedBytes the size of the .jlic file, on whichever side it is
     * @param codedPixels the pixels that those bytes hold
     * @param notes what the user should know, a line each
     */
    record Result(
            AtomicFile.Content content, PictureLayout layout, long codedBytes, long codedPixels, List<String> notes) {}

    /** The extension of outputs that the user did not name. */
    String extension();

    /** Whether a file found in a folder is meant to be converted. */
    boolean takes(Path file) throws IOException;

    /** The pixels that converting a file holds in memory. */
    long pixels(Path file) throws IOException;

    /** Converts one input, which is the only one if {@code alone}. */
    Result convert(Place in, Place out, boolean alone) throws IOException;
}
