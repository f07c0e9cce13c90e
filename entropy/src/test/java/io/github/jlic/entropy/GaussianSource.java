package io.github.jlic.entropy;

import java.util.Random;
import java.util.stream.IntStream;

/** Seeded symbols, each from one of 64 Gaussians picked at random, with the tables that fit them. */
final class GaussianSource {
    private static final int TABLE_COUNT = 64;

    final CdfTables tables;
    final int[] tableIndexes;
    final int[] symbols;

    private GaussianSource(int count, double minScale, double maxScale) {
        double[] scales = IntStream.range(0, TABLE_COUNT)
                .mapToDouble(i -> minScale * Math.pow(maxScale / minScale, i / (TABLE_COUNT - 1.0)))
                .toArray();
        tables = new CdfTables(IntStream.range(0, TABLE_COUNT)
                .mapToObj(i -> Distributions.gaussian(scales[i]))
                .toList());
        Random random = new Random(1);
        tableIndexes = random.ints(count, 0, TABLE_COUNT).toArray();
        symbols = IntStream.of(tableIndexes)
                .map(table -> (int) Math.round(random.nextGaussian() * scales[table]))
                .toArray();
    }

    enum Rate {
        /** About 0.45 bit per symbol. */
        LOW(0.11, 0.55),
        /** About 4.6 bits per symbol. */
        HIGH(0.5, 66);

        private final double minScale;
        private final double maxScale;

        Rate(double minScale, double maxScale) {
            this.minScale = minScale;
            this.maxScale = maxScale;
        }

        GaussianSource source(int count) {
            return new GaussianSource(count, minScale, maxScale);
        }
    }

    byte[] encode() {
        RansEncoder encoder = new RansEncoder();
        encoder.add(tables, tableIndexes, symbols);
        return encoder.finish();
    }

    int[] decode(byte[] stream) {
        RansDecoder decoder = new RansDecoder(stream);
        int[] decoded = decoder.decode(tables, tableIndexes);
        decoder.finish();
        return decoded;
    }
}
