package io.github.jlic.models.compatible;

import static java.util.Objects.requireNonNull;

import io.github.jlic.entropy.CorruptStreamException;
import io.github.jlic.entropy.compressai.Cdf;
import io.github.jlic.entropy.compressai.Rans64Decoder;
import io.github.jlic.entropy.compressai.Rans64Encoder;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** CompressAI's streams, one after another, as they are written or read. */
sealed interface StreamSource {
    /** One stream. */
    @FunctionalInterface
    interface Coder {
        /** The next symbols. A decoder has no residuals. */
        int[] code(float @Nullable [] residuals, int[] tableIndexes);
    }

    /** Lends {@code user} the next stream, and ends it. */
    <T> T next(List<Cdf> tables, Function<Coder, T> user);

    /** Rounds, and adds each stream to a list. */
    record Writer(List<byte[]> written) implements StreamSource {
        @Override
        public <T> T next(List<Cdf> tables, Function<Coder, T> user) {
            IntStream.Builder symbols = IntStream.builder();
            IntStream.Builder indexes = IntStream.builder();
            T result = user.apply((residuals, tableIndexes) -> {
                float[] known = requireNonNull(residuals);
                int[] rounded = new int[known.length];
                Arrays.setAll(rounded, i -> (int) Math.rint(known[i]));
                Arrays.stream(rounded).forEach(symbols);
                Arrays.stream(tableIndexes).forEach(indexes);
                return rounded;
            });
            written.add(Rans64Encoder.encode(
                    tables, indexes.build().toArray(), symbols.build().toArray()));
            return result;
        }
    }

    /** Reads, and checks that each stream ends where it should. */
    record Reader(Iterator<byte[]> unread) implements StreamSource {
        @Override
        public <T> T next(List<Cdf> tables, Function<Coder, T> user) {
            if (!unread.hasNext()) {
                throw new CorruptStreamException("there are too few coded streams");
            }
            Rans64Decoder decoder = new Rans64Decoder(unread.next());
            T result = user.apply((_, tableIndexes) -> decoder.decode(tables, tableIndexes));
            decoder.finish();
            return result;
        }
    }
}
