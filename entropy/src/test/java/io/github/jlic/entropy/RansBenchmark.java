package io.github.jlic.entropy;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Whole streams, allocation included. The score is in millions of symbols per second. */
@State(Scope.Benchmark)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@OperationsPerInvocation(RansBenchmark.SYMBOLS)
public class RansBenchmark {
    static final int SYMBOLS = 1_000_000;

    @Param({"LOW", "HIGH"})
    public String rate;

    private GaussianSource source;
    private byte[] stream;

    @Setup
    public void prepare() {
        source = GaussianSource.Rate.valueOf(rate).source(SYMBOLS);
        stream = source.encode();
        System.out.printf("%.3f bit/symbol%n", 8.0 * stream.length / SYMBOLS);
    }

    @Benchmark
    public byte[] encode() {
        return source.encode();
    }

    @Benchmark
    public int[] decode() {
        return source.decode(stream);
    }
}
