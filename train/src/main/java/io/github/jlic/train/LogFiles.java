package io.github.jlic.train;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jlic.codec.image.AtomicFile;
import io.github.jlic.codec.image.ImageFormat;
import io.github.jlic.codec.image.Picture;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** The log of a run as a table and a plot, beside its model. */
public record LogFiles(Path table, Path plot) {
    private static final int WIDTH = 900;
    private static final int PANEL_HEIGHT = 260;

    /** The files of the run that writes {@code model}. */
    public static LogFiles beside(Path model) {
        String name = model.getFileName() + ".log";
        return new LogFiles(model.resolveSibling(name + ".csv"), model.resolveSibling(name + ".png"));
    }

    void write(List<History.Row> rows) throws IOException {
        if (rows.isEmpty()) {
            return;
        }
        StringBuilder csv = new StringBuilder("step,seconds,learning_rate,loss,bpp,psnr,mpixel_per_second\n");
        for (History.Row row : rows) {
            csv.append(String.format(
                    Locale.ROOT,
                    "%d,%.1f,%.3e,%.5f,%.5f,%.3f,%.3f\n",
                    row.step(),
                    row.seconds(),
                    row.learningRate(),
                    row.loss(),
                    row.bpp(),
                    row.psnr(),
                    row.megapixelsPerSecond()));
        }
        AtomicFile.replace(table, out -> out.write(csv.toString().getBytes(UTF_8)));

        BufferedImage image = new BufferedImage(WIDTH, 3 * PANEL_HEIGHT, BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = image.createGraphics();
        drawPanel(canvas, "loss", rows, History.Row::loss);
        drawPanel(canvas, "bits per pixel", rows, History.Row::bpp);
        drawPanel(canvas, "PSNR (dB)", rows, History.Row::psnr);
        canvas.dispose();
        // ImageIO would add a shutdown hook, which fails after Ctrl-C.
        AtomicFile.replace(plot, out -> ImageFormat.PNG.write(Picture.of(image), out));
    }

    private static void drawPanel(
            Graphics2D canvas, String title, List<History.Row> rows, ToDoubleFunction<History.Row> measure) {
        XYChart chart = new XYChart(WIDTH, PANEL_HEIGHT);
        chart.setXAxisTitle("step");
        chart.setYAxisTitle(title);
        chart.getStyler().setLegendVisible(false).setChartBackgroundColor(Color.WHITE);
        chart.addSeries(
                        title,
                        rows.stream().mapToDouble(History.Row::step).toArray(),
                        rows.stream().mapToDouble(measure).toArray())
                .setMarker(rows.size() > 1 ? SeriesMarkers.NONE : SeriesMarkers.CIRCLE);
        chart.paint(canvas, WIDTH, PANEL_HEIGHT);
        canvas.translate(0, PANEL_HEIGHT);
    }
}
