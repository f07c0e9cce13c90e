package io.github.jlic.train;

/** Adds up the steps since the last row of the log. */
final class RunningMeans {
    private int steps;
    private double seconds;
    private double loss;
    private double bpp;
    private double psnr;

    void add(Learner.Measures measures, double stepSeconds) {
        steps++;
        seconds += stepSeconds;
        loss += measures.loss();
        bpp += measures.bpp();
        psnr += measures.psnr();
    }

    int steps() {
        return steps;
    }

    History.Row row(int lastStep, double totalSeconds, double learningRate, long pixelsPerStep) {
        return new History.Row(
                lastStep,
                totalSeconds,
                learningRate,
                loss / steps,
                bpp / steps,
                psnr / steps,
                steps * pixelsPerStep / seconds / 1e6);
    }
}
