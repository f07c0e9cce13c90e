package io.github.jlic.entropy;

/** How a block of symbols goes into a stream and comes out again. */
public interface BlockCode {
    /** Appends the block. The array must not change before the stream is finished. */
    void write(int[] symbols, RansEncoder encoder);

    /** Reads the block. */
    int[] read(RansDecoder decoder);

    /** Codes each symbol with the table that is given for its position. */
    static BlockCode of(CdfTables tables, int[] tableIndexes) {
        return new BlockCode() {
            @Override
            public void write(int[] symbols, RansEncoder encoder) {
                encoder.add(tables, tableIndexes, symbols);
            }

            @Override
            public int[] read(RansDecoder decoder) {
                return decoder.decode(tables, tableIndexes);
            }
        };
    }
}
