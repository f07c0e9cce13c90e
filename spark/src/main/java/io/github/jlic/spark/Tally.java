package io.github.jlic.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What became of some files. */
final class Tally implements Serializable {
    private static final long serialVersionUID = 1;

    record Failure(String file, String reason) implements Serializable {}

    private final ArrayList<Failure> failures = new ArrayList<>();
    private final TreeMap<String, Long> notes = new TreeMap<>();
    private long written;
    private long bytes;
    private long present;
    private long skipped;

    void addWritten(Work.Output output) {
        written++;
        bytes += output.bytes().length;
        output.notes().forEach(note -> notes.merge(note, 1L, Long::sum));
    }

    void addPresent() {
        present++;
    }

    void addSkipped() {
        skipped++;
    }

    void addFailure(String file, String reason) {
        failures.add(new Failure(file, reason));
    }

    Tally add(Tally other) {
        written += other.written;
        bytes += other.bytes;
        present += other.present;
        skipped += other.skipped;
        failures.addAll(other.failures);
        other.notes.forEach((note, count) -> notes.merge(note, count, Long::sum));
        return this;
    }

    boolean foundNoInput() {
        return written + present == 0 && failures.isEmpty();
    }

    List<Failure> failures() {
        return failures;
    }

    /** How many outputs each note concerns. */
    Map<String, Long> notes() {
        return notes;
    }

    @Override
    public String toString() {
        return written + " written, " + bytes + " bytes; " + present + " there already; " + failures.size() + " failed"
                + (failures.isEmpty() ? "" : " (see " + Ledger.FAILURES + ")") + "; " + skipped
                + " of other kinds skipped";
    }
}
