package io.github.jlic.batch;

import java.io.IOException;
import java.io.InputStream;

/** A file that was found in a folder, on any file system. */
public interface InputFile {
    /** Its name, without the folder. */
    String name();

    /** Opens it at its start. */
    InputStream open() throws IOException;

    /** Enough of its first bytes to tell its format. */
    default byte[] start() throws IOException {
        try (InputStream in = open()) {
            return in.readNBytes(1024);
        }
    }
}
