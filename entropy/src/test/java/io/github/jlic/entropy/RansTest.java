package io.github.jlic.entropy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RansTest {
    @ParameterizedTest
    @EnumSource
    void sizeIsTheEntropyOfTheTables(GaussianSource.Rate rate) {
        GaussianSource source = rate.source(1_000_000);
        double bits = IntStream.range(0, source.symbols.length)
                .mapToDouble(
                        i -> source.tables.tables().get(source.tableIndexes[i]).bits(source.symbols[i]))
                .sum();

        byte[] stream = source.encode();

        assertThat(8.0 * stream.length).isCloseTo(bits, withinPercentage(0.1));
        assertThat(source.decode(stream)).isEqualTo(source.symbols);
    }

    @Test
    void anyIntsSurviveAnyTablesAndAnyGrouping() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            CdfTables tables = new CdfTables(
                    Stream.generate(() -> randomTable(random)).limit(5).toList());
            int[] indexes = random.ints(random.nextInt(seed % 10 == 0 ? 10_000 : 40), 0, 5)
                    .toArray();
            int[] symbols = IntStream.of(indexes)
                    .map(table -> randomSymbol(random, tables.tables().get(table)))
                    .toArray();
            int cut = random.nextInt(indexes.length + 1);
            RansEncoder encoder = new RansEncoder();
            encoder.add(tables, Arrays.copyOf(indexes, cut), Arrays.copyOf(symbols, cut));
            encoder.add(
                    tables,
                    Arrays.copyOfRange(indexes, cut, indexes.length),
                    Arrays.copyOfRange(symbols, cut, indexes.length));

            RansDecoder decoder = new RansDecoder(encoder.finish());

            assertThat(decoder.decode(tables, indexes)).as("seed %d", seed).isEqualTo(symbols);
            decoder.finish();
        }
    }

    @Test
    void theStreamIsAsDocumented() {
        RansEncoder encoder = new RansEncoder();
        CdfTables tables = new CdfTables(List.of(new CdfTable(-1, new int[] {16384, 32768, 16383, 1})));
        encoder.add(tables, new int[4], new int[] {0, -1, 5, 1});

        assertThat(HexFormat.of().formatHex(encoder.finish())).isEqualTo("004001bfff0010030400001c");
    }

    @Test
    void truncatedOrExtendedStreamsAreRefused() {
        GaussianSource source = GaussianSource.Rate.HIGH.source(300);
        byte[] stream = source.encode();
        for (int length = 0; length < stream.length + 5; length++) {
            byte[] resized = Arrays.copyOf(stream, length);
            if (length != stream.length) {
                assertThatThrownBy(() -> source.decode(resized)).isInstanceOf(CorruptStreamException.class);
            }
        }
    }

    @Test
    void randomBytesAreRefused() {
        GaussianSource source = GaussianSource.Rate.LOW.source(2000);
        Random random = new Random(2);
        for (int i = 0; i < 300; i++) {
            byte[] noise = new byte[2 * random.nextInt(200)];
            random.nextBytes(noise);
            assertThatThrownBy(() -> source.decode(noise)).isInstanceOf(CorruptStreamException.class);
        }
    }

    @Test
    void readingWithAWrongTableIsNoticed() {
        GaussianSource source = GaussianSource.Rate.HIGH.source(2000);
        byte[] stream = source.encode();
        source.tableIndexes[1000] ^= 1;

        assertThatThrownBy(() -> source.decode(stream)).isInstanceOf(CorruptStreamException.class);
    }

    private static CdfTable randomTable(Random random) {
        double[] weights = random.doubles(2 + random.nextInt(300))
                .map(u -> Math.pow(u, 30) + 1e-300)
                .toArray();
        int[] firstSymbols = {-3, 0, Integer.MIN_VALUE, Integer.MAX_VALUE - weights.length};
        return CdfTable.quantise(firstSymbols[random.nextInt(firstSymbols.length)], weights);
    }

    private static int randomSymbol(Random random, CdfTable table) {
        return switch (random.nextInt(8)) {
            case 0 -> random.nextInt() >> random.nextInt(32);
            case 1 -> random.nextBoolean() ? Integer.MIN_VALUE : Integer.MAX_VALUE;
            default -> table.firstSymbol() + random.nextInt(-2, table.frequencies().length + 1);
        };
    }
}
