package io.github.jlic.cli.train;

import io.github.jlic.cli.Shutdown;
import io.github.jlic.cli.Terminal;
import io.github.jlic.train.History;
import io.github.jlic.train.Trainer;
import java.time.Duration;
import java.util.Locale;

/** Shows a run's progress, and on Ctrl-C holds the JVM up until the run has saved its checkpoint. */
final class Monitor implements Trainer.Listener, AutoCloseable {
    private static final int COLUMNS = 79;

    private final boolean terminal = Terminal.isStandardOutput();
    private final Shutdown.Delay delay = Shutdown.delay();
    private double shownAt = Double.NEGATIVE_INFINITY;
    private boolean lineOpen;

    @Override
    public void note(String line) {
        System.out.println((lineOpen ? "\n" : "") + line);
        lineOpen = false;
    }

    @Override
    public void progress(History.Row latest, double done, Duration left) {
        if (latest.seconds() - shownAt < (terminal ? 0.5 : 30) && done < 1) {
            return;
        }
        shownAt = latest.seconds();
        String line = String.format(
                Locale.ROOT,
                "step %d  loss %.4f  %.3f bpp  %.2f dB  %.2f Mpixel/s  %d:%02d left",
                latest.step(),
                latest.loss(),
                latest.bpp(),
                latest.psnr(),
                latest.megapixelsPerSecond(),
                left.toMinutes(),
                left.toSecondsPart());
        lineOpen = terminal;
        System.out.print(terminal ? "\r" + line + " ".repeat(Math.max(0, COLUMNS - line.length())) : line + "\n");
        System.out.flush();
    }

    @Override
    public boolean shouldStop() {
        return Shutdown.isRequested();
    }

    @Override
    public void close() {
        if (lineOpen) {
            System.out.println();
        }
        delay.close();
    }
}
