package io.github.jlic.testing;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Files;
import java.nio.file.Path;

/** The large test data that is kept outside the repository, in the folder that {@code -Djlic.shared} names. */
public final class SharedData {
    private SharedData() {}

    /** Finds a file or folder. Without it the calling test is skipped, or fails if {@code -Djlic.shared.required}. */
    public static Path path(String relative) {
        Path path = Path.of(System.getProperty("jlic.shared"), relative).normalize();
        if (Files.exists(path)) {
            return path;
        }
        String message = path + " is missing; name the test data folder with -Djlic.shared=DIR";
        assertFalse(Boolean.getBoolean("jlic.shared.required"), message);
        return abort(message);
    }
}
