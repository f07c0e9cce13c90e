package io.github.jlic.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.github.jlic.batch.Audience;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The job's own files in an output folder. */
record Ledger(Folder out) {
    static final String SETTINGS = "_jlic/settings.txt";
    static final String FAILURES = "_jlic/failures.jsonl";
    static final String UNFINISHED = "_jlic/unfinished/";

    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

    /** Refuses a folder whose outputs were made in another way, as a rerun would take them for done. */
    void begin(String settings) throws IOException {
        out.createPrivate(UNFINISHED);
        if (!out.exists(SETTINGS)) {
            out.create(SETTINGS, settings.getBytes(UTF_8), Audience.EVERYONE);
        } else if (!new String(out.read(SETTINGS), UTF_8).equals(settings)) {
            throw new IOException(out + " was begun with other settings (see " + SETTINGS + "); name another folder");
        }
    }

    void list(List<Tally.Failure> failures) throws IOException {
        String lines = failures.stream()
                .sorted(Comparator.comparing(Tally.Failure::file))
                .map(failure -> GSON.toJson(failure) + "\n")
                .collect(Collectors.joining());
        out.replace(FAILURES, lines.getBytes(UTF_8));
    }

    /** Deletes what lost executors have left. */
    void tidy() throws IOException {
        out.delete(UNFINISHED);
    }
}
