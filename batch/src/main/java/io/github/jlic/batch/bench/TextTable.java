package io.github.jlic.batch.bench;

import io.github.jlic.batch.Errors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns for a terminal: the first and the last are text, the others figures. Empty columns are left out. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();

    public TextTable(String... headings) {
        add(headings);
    }

    public void add(String... cells) {
        rows.add(Stream.of(cells).map(Errors::printable).toList());
    }

    public void print() {
        int last = rows.getFirst().size() - 1;
        int[] widths = IntStream.rangeClosed(0, last).map(this::width).toArray();
        for (List<String> row : rows) {
            var line = new StringBuilder();
            for (int column = 0; column <= last; column++) {
                if (widths[column] > 0) {
                    String align = column == 0 || column == last ? "-" : "";
                    line.append(("%" + align + widths[column] + "s  ").formatted(row.get(column)));
                }
            }
            System.out.println(line.toString().stripTrailing());
        }
    }

    private int width(int column) {
        boolean empty = rows.stream().skip(1).allMatch(row -> row.get(column).isEmpty());
        return empty
                ? 0
                : rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
    }
}
