package io.github.jlic.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private static final List<Integer> ITEMS = IntStream.range(0, 1000).boxed().toList();

    @Test
    void resultsKeepTheOrderOfTheItems() {
        assertThat(new Workers(3).map(ITEMS, item -> item)).isEqualTo(ITEMS);
    }

    @Test
    void spareCoresGoToTheTasks() {
        assertThat(new Workers(6).map(List.of(1, 2), _ -> Workers.coresPerTask().orElseThrow()))
                .containsExactly(3, 3);
    }

    @Test
    void aFailureIsThrownAsItIsAndDropsTheRest() {
        var begun = new AtomicInteger();
        var failure = new IOException("full");
        assertThatThrownBy(() -> new Workers(2).forEach(ITEMS, _ -> {
                    begun.incrementAndGet();
                    throw failure;
                }))
                .isSameAs(failure);
        assertThat(begun).hasValueBetween(1, 2);
    }

    @Test
    void anInterruptedCallerStopsItsHelpers() {
        Thread caller = Thread.currentThread();
        var begun = new AtomicInteger();
        assertThatThrownBy(() -> new Workers(2).forEach(ITEMS, _ -> {
                    begun.incrementAndGet();
                    caller.interrupt();
                    Thread.sleep(5);
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(begun).hasValueLessThan(ITEMS.size());
    }

    @Test
    void aRequestReachesNestedWork() {
        var begun = new AtomicInteger();
        var inner = new Workers(1);
        assertThatThrownBy(() -> Cancellation.when(
                        () -> begun.get() > 0,
                        () -> new Workers(2).map(ITEMS, _ -> inner.map(ITEMS, _ -> begun.incrementAndGet()))))
                .isInstanceOf(CancellationException.class);
        assertThat(begun).hasValueBetween(1, 2);
    }
}
