package io.github.jlic.train.data;

import io.github.jlic.codec.image.Picture;
import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.RadialGradientPaint;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.random.RandomGenerator;

/** Random text, panels, charts and flat shapes: the sharp edges that photographs have too few of. */
public final class Drawing {
    private static final List<String> FONTS =
            List.of(Font.SANS_SERIF, Font.SERIF, Font.MONOSPACED, "Liberation Sans", "Liberation Serif", "Noto Sans");

    /** Letters about as often as in English. */
    private static final String LETTERS = "eeeeeettttaaaaooooiiiinnnsssrrrhhhddllcumwfgypbvkjxqz";

    private static final String OTHER_CHARACTERS = "0123456789.,:;()[]/-_=%ABCDEFGHILMNOPRSTUW";

    private final Graphics2D canvas;
    private final int side;
    private final RandomGenerator random;
    private final boolean dark;

    private Drawing(Graphics2D canvas, int side, RandomGenerator random) {
        this.canvas = canvas;
        this.side = side;
        this.random = random;
        this.dark = chance(0.3);
    }

    /** A square picture. */
    public static Picture random(int side, RandomGenerator random) {
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_3BYTE_BGR);
        Graphics2D canvas = image.createGraphics();
        new Drawing(canvas, side, random).draw();
        canvas.dispose();
        return Picture.of(image);
    }

    private void draw() {
        if (chance(0.9)) {
            canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        }
        canvas.setColor(paper());
        canvas.fillRect(0, 0, side, side);
        switch (random.nextInt(7)) {
            case 0, 1 -> {
                repeat(0, 4, this::panel);
                repeat(1, 3, this::paragraph);
            }
            case 2 -> {
                grid();
                repeat(1, 5, () -> outline(path(random.nextInt(2, 7))));
                repeat(0, 2, this::paragraph);
            }
            case 3, 4 -> repeat(2, 14, this::flatShape);
            default -> wallpaper();
        }
    }

    /** Mostly emptiness, which should cost next to nothing. */
    private void wallpaper() {
        Color[] colours = {colour(), chance(0.5) ? colour() : paper()};
        canvas.setPaint(new RadialGradientPaint(
                3f * anywhere() - side,
                3f * anywhere() - side,
                side * random.nextFloat(2, 12),
                new float[] {0, 1},
                colours));
        canvas.fillRect(0, 0, side, side);
        repeat(0, 4, () -> {
            float opacity = (float) Math.pow(0.03, random.nextDouble());
            canvas.setComposite(AlphaComposite.getInstance(AlphaComposite.SRC_OVER, opacity));
            flatShape();
        });
    }

    private void panel() {
        int corner = chance(0.5) ? 0 : random.nextInt(4, 24);
        Shape box = new RoundRectangle2D.Double(
                anywhere(), anywhere(), random.nextInt(12, 2 * side), random.nextInt(12, side), corner, corner);
        canvas.setColor(chance(0.3) ? colour() : paper());
        canvas.fill(box);
        if (chance(0.5)) {
            outline(box);
        }
    }

    private void paragraph() {
        float size = (float) (10 * Math.pow(chance(0.75) ? 1.8 : 6, random.nextDouble()));
        canvas.setFont(
                new Font(FONTS.get(random.nextInt(FONTS.size())), chance(0.7) ? Font.PLAIN : random.nextInt(4), 1)
                        .deriveFont(size));
        canvas.setRenderingHint(
                RenderingHints.KEY_TEXT_ANTIALIASING,
                chance(0.75) ? RenderingHints.VALUE_TEXT_ANTIALIAS_ON : RenderingHints.VALUE_TEXT_ANTIALIAS_LCD_HRGB);
        canvas.setColor(ink());
        int left = anywhere() - side / 4;
        int top = anywhere();
        int spacing = (int) (size * random.nextDouble(1.2, 2.2));
        for (int line = random.nextInt(7); line >= 0; line--) {
            canvas.drawString(words(), left, top + line * spacing);
        }
    }

    private String words() {
        StringBuilder text = new StringBuilder();
        repeat(4, 45, () -> {
            String characters = chance(0.17) ? " " : chance(0.88) ? LETTERS : OTHER_CHARACTERS;
            text.append(characters.charAt(random.nextInt(characters.length())));
        });
        return text.toString();
    }

    private void grid() {
        canvas.setColor(chance(0.7) ? grey(dark ? 50 : 190, dark ? 90 : 235) : ink());
        int rows = random.nextInt(18, side);
        for (int y = random.nextInt(rows); y < side; y += rows) {
            canvas.fillRect(0, y, side, 1);
        }
        int columns = random.nextInt(24, 2 * side);
        for (int x = random.nextInt(columns); x < side; x += columns) {
            canvas.fillRect(x, 0, 1, side);
        }
    }

    private void flatShape() {
        double size = 8 * Math.pow(side / 5.0, random.nextDouble());
        Shape shape = chance(0.3)
                ? new Ellipse2D.Double(anywhere(), anywhere(), size, size * random.nextDouble(0.6, 1.6))
                : path(random.nextInt(2, 5));
        canvas.setPaint(
                chance(0.8)
                        ? colour()
                        : new GradientPaint(-side, anywhere(), colour(), 2f * side, anywhere(), colour()));
        canvas.fill(shape);
        if (chance(0.25)) {
            outline(shape);
        }
    }

    private Shape path(int segments) {
        Path2D path = new Path2D.Double();
        path.moveTo(anywhere(), anywhere());
        boolean curved = chance(0.6);
        for (int i = 0; i < segments; i++) {
            if (curved) {
                path.quadTo(anywhere(), anywhere(), anywhere(), anywhere());
            } else {
                path.lineTo(anywhere(), anywhere());
            }
        }
        return path;
    }

    private void outline(Shape shape) {
        canvas.setColor(ink());
        canvas.setStroke(new BasicStroke(chance(0.5) ? 1 : random.nextFloat(1, 5)));
        canvas.draw(shape);
    }

    private Color paper() {
        return dark ? grey(10, 60) : chance(0.5) ? Color.WHITE : chance(0.6) ? grey(215, 255) : colour(0.25f, 0.85f);
    }

    private Color ink() {
        return chance(0.25) ? colour() : dark ? grey(150, 255) : grey(0, 100);
    }

    private Color colour() {
        return colour(0.9f, 0.25f);
    }

    private Color colour(float mostSaturation, float leastBrightness) {
        return Color.getHSBColor(
                random.nextFloat(), random.nextFloat(mostSaturation), random.nextFloat(leastBrightness, 1));
    }

    private Color grey(int darkest, int lightest) {
        int level = random.nextInt(darkest, lightest + 1);
        return new Color(level, level, level);
    }

    private int anywhere() {
        return random.nextInt(-side / 4, side + side / 8);
    }

    private boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    private void repeat(int least, int most, Runnable action) {
        for (int count = random.nextInt(least, most + 1); count > 0; count--) {
            action.run();
        }
    }
}
