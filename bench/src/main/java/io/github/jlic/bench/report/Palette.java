package io.github.jlic.bench.report;

import java.util.List;

/** The colours of curves, the same in plots and on the page. */
final class Palette {
    private static final List<Integer> COLOURS = List.of(
            0xe0294b, 0x6b7280, 0x1f6fd6, 0x12996b, 0xe8890c, 0x8b4fd1, 0x0aa5c2, 0x9a6a3a, 0xdb5cae, 0x7f9c12,
            0x28357e, 0xb59b00);

    private Palette() {}

    /** As 0xRRGGBB. */
    static int colour(int index) {
        return COLOURS.get(index % COLOURS.size());
    }
}
