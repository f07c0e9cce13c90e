package io.github.jlic.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** What became of some files. */
final class Tally implements Serializable {
    private static final long serialVersionUID = 1;

    record Failure(String file, String reason) implements Serializable {}

    /** Those that share a note. There may be too many to name. */
    private record Inputs(String first, long count) implements Serializable {
        Inputs plus(Inputs other) {
            return new Inputs(first.compareTo(other.first) < 0 ? first : other.first, count + other.count);
        }

        @Override
        public String toString() {
            return count == 1 ? first : first + " and " + (count - 1) + " more";
        }
    }

    private final ArrayList<Failure> failures = new ArrayList<>();
    private final TreeMap<String, Inputs> notes = new TreeMap<>();
    private long written;
    private long bytes;
    private long present;
    private long skipped;

    void addWritten(String input, Work.Output output) {
        written++;
        bytes += output.bytes().length;
        output.notes().forEach(note -> notes.merge(note, new Inputs(input, 1), Inputs::plus));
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
        other.notes.forEach((note, inputs) -> notes.merge(note, inputs, Inputs::plus));
        return this;
    }

    boolean foundNoInput() {
        return written + present == 0 && failures.isEmpty();
    }

    List<Failure> failures() {
        return failures;
    }

    /** Each note once, after the inputs that it concerns. */
    List<String> notes() {
        return notes.entrySet().stream()
                .map(note -> note.getValue() + ": " + note.getKey())
                .toList();
    }

    @Override
    public String toString() {
        return written + " written, " + bytes + " bytes; " + present + " there already; " + failures.size() + " failed"
                + (failures.isEmpty() ? "" : " (see " + Ledger.FAILURES + ")") + "; " + skipped
                + " of other kinds skipped";
    }
}
