package io.github.jlic.models.compatible;

import static java.util.Objects.requireNonNull;

import io.github.jlic.entropy.CorruptStreamException;
import io.github.jlic.entropy.compressai.Cdf;
import io.github.jlic.entropy.compressai.Rans64Decoder;
import io.github.jlic.entropy.compressai.Rans64Encoder;
import io.github.jlic.models.latent.ConditionalCodec;
import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.GaussianConditional;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.Quantiser;
import io.github.jlic.models.latent.RasterScan;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Tensor;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The quantiser of one picture. Each block is a stream of its own, in the order channel, row, column. */
abstract class Streams implements Quantiser {
    private final List<Cdf> channelTables;
    private final ScaleTables scaleTables;

    private Streams(List<Cdf> channelTables, ScaleTables scaleTables) {
        this.channelTables = channelTables;
        this.scaleTables = scaleTables;
    }

    abstract void begin(List<Cdf> tables);

    abstract int[] code(float @Nullable [] residuals, int[] tableIndexes);

    abstract void end();

    @Override
    public final Tensor symbols(Latent residuals, Distribution distribution) {
        Extent extent = residuals.extent();
        int[] indexes;
        if (distribution instanceof GaussianConditional.Scaled gaussian) {
            begin(scaleTables.tables());
            indexes = scaleTables.choose(gaussian.scales().toArray());
        } else {
            begin(channelTables);
            indexes = new int[extent.count()];
            Arrays.setAll(indexes, i -> i / (extent.height() * extent.width()));
        }
        Tensor known = residuals.values();
        int[] symbols = code(known == null ? null : known.toArray(), indexes);
        end();
        float[] values = new float[symbols.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = symbols[i];
        }
        return Maps.interleave(Tensor.of(values, 1, extent.channels(), extent.height(), extent.width()));
    }

    /** A codec whose one stream is in the order row, column, channel. */
    final ConditionalCodec scanning(RasterScan scan) {
        return (latent, context, quantiser) -> {
            begin(scaleTables.tables());
            Tensor decoded =
                    scan.code(latent, context, (residuals, scales) -> code(residuals, scaleTables.choose(scales)));
            end();
            return new ConditionalCodec.Coded(decoded, context);
        };
    }

    /** Rounds and writes. */
    static final class Writer extends Streams {
        final List<byte[]> written = new ArrayList<>();
        private final List<int[]> symbols = new ArrayList<>();
        private final List<int[]> indexes = new ArrayList<>();
        private List<Cdf> tables = List.of();

        Writer(List<Cdf> channelTables, ScaleTables scaleTables) {
            super(channelTables, scaleTables);
        }

        @Override
        void begin(List<Cdf> chosen) {
            tables = chosen;
        }

        @Override
        int[] code(float @Nullable [] residuals, int[] tableIndexes) {
            float[] known = requireNonNull(residuals);
            int[] rounded = new int[known.length];
            Arrays.setAll(rounded, i -> (int) Math.rint(known[i]));
            symbols.add(rounded);
            indexes.add(tableIndexes);
            return rounded;
        }

        @Override
        void end() {
            written.add(Rans64Encoder.encode(tables, drain(indexes), drain(symbols)));
        }

        private static int[] drain(List<int[]> runs) {
            IntBuffer all =
                    IntBuffer.allocate(runs.stream().mapToInt(run -> run.length).sum());
            runs.forEach(all::put);
            runs.clear();
            return all.array();
        }
    }

    /** Reads, and checks that each stream ends where it should. */
    static final class Reader extends Streams {
        private final Iterator<byte[]> unread;
        private List<Cdf> tables = List.of();
        private @Nullable Rans64Decoder decoder;

        Reader(List<Cdf> channelTables, ScaleTables scaleTables, List<byte[]> streams) {
            super(channelTables, scaleTables);
            unread = streams.iterator();
        }

        @Override
        void begin(List<Cdf> chosen) {
            if (!unread.hasNext()) {
                throw new CorruptStreamException("there are too few coded streams");
            }
            tables = chosen;
            decoder = new Rans64Decoder(unread.next());
        }

        @Override
        int[] code(float @Nullable [] residuals, int[] tableIndexes) {
            return requireNonNull(decoder).decode(tables, tableIndexes);
        }

        @Override
        void end() {
            requireNonNull(decoder).finish();
        }

        void finish() {
            if (unread.hasNext()) {
                throw new CorruptStreamException("there are too many coded streams");
            }
        }
    }
}
