package io.github.jlic.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jlic.bench.result.Result;
import io.github.jlic.bench.result.Sweep.Point;
import io.github.jlic.codec.quality.Curve;
import io.github.jlic.codec.quality.Metric;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGraphics2D;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.Styler.LegendPosition;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;
import org.w3c.dom.Document;

/** Rate-distortion curves as a picture. Those without per-image values, which are the published ones, are dashed. */
public final class Plot {
    private static final int WIDTH = 900;
    private static final int HEIGHT = 600;
    private static final int PNG_SCALE = 2;
    private static final int PARTS = 48;
    private static final int DASHED_PARTS = 16;
    private static final int LEGEND_INSIDE = 12;
    private static final int LEGEND_ROW = 23;
    private static final int LEGEND_WIDTH = 380;
    private static final Color INK = new Color(0x1f2430);
    private static final Color GRID = new Color(0xe4e7ec);
    private static final List<Marker> MARKERS = List.of(
            SeriesMarkers.CIRCLE,
            SeriesMarkers.SQUARE,
            SeriesMarkers.DIAMOND,
            SeriesMarkers.TRIANGLE_UP,
            SeriesMarkers.TRIANGLE_DOWN);

    private final XYChart chart;

    /** Draws the results that have the metric, up to {@code maxBpp}, which may be infinite. */
    public Plot(String title, List<Result> results, Metric metric, double maxBpp) {
        long curves = results.stream().filter(result -> shows(result, metric)).count();
        boolean inside = curves <= LEGEND_INSIDE;
        chart = new XYChart(WIDTH + (inside ? 0 : LEGEND_WIDTH), Math.max(HEIGHT, 100 + LEGEND_ROW * (int) curves));
        chart.setTitle(title);
        chart.setXAxisTitle("Bits per pixel");
        chart.setYAxisTitle(metric.axis());
        chart.getStyler().setLegendPosition(inside ? LegendPosition.InsideSE : LegendPosition.OutsideE);
        style(chart.getStyler());
        List<Integer> shown = IntStream.range(0, results.size())
                .filter(i -> shows(results.get(i), metric))
                .boxed()
                .toList();
        // The first result is drawn last, on top, and is listed first.
        shown.reversed().forEach(i -> draw(results.get(i), metric, i));
        shown.forEach(i -> list(results.get(i), metric, i));
        frame(
                results.stream()
                        .flatMap(result -> result.means().points(metric).stream())
                        .toList(),
                maxBpp);
    }

    /** Whether a result has a point in this metric. */
    public static boolean shows(Result result, Metric metric) {
        return !result.means().points(metric).isEmpty();
    }

    public void writeSvg(OutputStream out) throws IOException {
        var graphics = new SVGGraphics2D(emptyDocument());
        graphics.getGeneratorContext().setPrecision(2);
        graphics.setSVGCanvasSize(new Dimension(chart.getWidth(), chart.getHeight()));
        chart.paint(graphics, chart.getWidth(), chart.getHeight());
        graphics.stream(new OutputStreamWriter(out, UTF_8), true);
    }

    private static Document emptyDocument() throws IOException {
        try {
            return DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .newDocument();
        } catch (ParserConfigurationException e) {
            throw new IOException(e);
        }
    }

    public void writePng(OutputStream out) throws IOException {
        var image = new BufferedImage(
                PNG_SCALE * chart.getWidth(), PNG_SCALE * chart.getHeight(), BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.scale(PNG_SCALE, PNG_SCALE);
        chart.paint(graphics, chart.getWidth(), chart.getHeight());
        graphics.dispose();
        ImageIO.write(image, "png", out);
    }

    private void draw(Result result, Metric metric, int index) {
        Curve curve = result.means().curve(metric);
        // XChart restarts the dashes at each point, so a dashed line must not have many.
        int parts = result.images().isEmpty() ? DASHED_PARTS : PARTS;
        add(
                        "\0line" + index,
                        curve.interpolated(1 + parts / curve.points().size()).points(),
                        result,
                        index)
                .setMarker(SeriesMarkers.NONE)
                .setShowInLegend(false);
        add("\0marks" + index, curve.points(), result, index)
                .setLineStyle(SeriesLines.NONE)
                .setShowInLegend(false);
    }

    /** A series of one point gives the legend an entry with both the line and the mark. */
    private void list(Result result, Metric metric, int index) {
        add(result.name(), result.means().curve(metric).points().subList(0, 1), result, index);
    }

    private XYSeries add(String name, List<Curve.Point> points, Result result, int index) {
        XYSeries series = chart.addSeries(
                name,
                points.stream().mapToDouble(Curve.Point::bpp).toArray(),
                points.stream().mapToDouble(Curve.Point::quality).toArray());
        var colour = new Color(Palette.colour(index));
        float width = result.isOurs() ? 2.8f : 1.5f;
        float[] dashes = result.images().isEmpty() ? new float[] {6, 4} : null;
        series.setLineStyle(new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 10, dashes, 0));
        series.setLineColor(colour);
        series.setMarker(MARKERS.get(index % MARKERS.size()));
        series.setMarkerColor(colour);
        return series;
    }

    private void frame(List<Point> points, double maxBpp) {
        List<Point> within =
                points.stream().filter(point -> point.bpp() <= maxBpp).toList();
        if (within.isEmpty()) {
            throw new IllegalArgumentException("there is no point to plot");
        }
        DoubleSummaryStatistics quality =
                within.stream().mapToDouble(Point::decibels).summaryStatistics();
        chart.getStyler()
                .setXAxisMin(0.0)
                .setXAxisMax(Math.min(
                        maxBpp,
                        1.03 * points.stream().mapToDouble(Point::bpp).max().orElseThrow()))
                .setYAxisMin(Math.floor(quality.getMin() - 0.2))
                .setYAxisMax(Math.ceil(quality.getMax() + 0.2));
    }

    private static void style(XYStyler styler) {
        var text = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
        styler.setDecimalPattern("0.###");
        styler.setChartBackgroundColor(Color.WHITE)
                .setChartFontColor(INK)
                .setChartPadding(16)
                .setChartTitlePadding(12)
                .setChartTitleFont(text.deriveFont(Font.BOLD, 16))
                .setLegendFont(text)
                .setLegendBorderColor(GRID)
                .setLegendSeriesLineLength(32)
                .setPlotBorderColor(GRID)
                .setPlotContentSize(1)
                .setMarkerSize(7);
        styler.setAxisTitleFont(text.deriveFont(14f))
                .setAxisTickLabelsFont(text)
                .setAxisTickLabelsColor(INK)
                .setAxisTicksLineVisible(false)
                .setAxisTicksMarksVisible(false)
                .setPlotTicksMarksVisible(false)
                .setPlotGridLinesColor(GRID)
                .setPlotGridLinesStroke(new BasicStroke(1))
                .setXAxisTickMarkSpacingHint(110)
                .setLocale(Locale.ROOT);
    }
}
