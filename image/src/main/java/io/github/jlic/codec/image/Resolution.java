package io.github.jlic.codec.image;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.nio.ByteBuffer;
import java.util.Optional;

/** The block of {@link Metadata.Kind#RESOLUTION}: pixels per unit, across and down. */
record Resolution(Unit unit, float x, float y) {
    private static final int BYTES = 9;

    /** The first three are numbered as in JFIF, and one less than in TIFF. */
    enum Unit {
        NONE(0, 1),
        INCH(1, 0.0254),
        CENTIMETRE(2, 0.01),
        METRE(3, 1);

        final int number;
        final double metres;

        Unit(int number, double metres) {
            this.number = number;
            this.metres = metres;
        }

        static Unit numbered(long number) {
            return number >= 0 && number < values().length ? values()[(int) number] : NONE;
        }
    }

    /** No bytes for what says nothing: square pixels of no size, or zeros. */
    static byte[] block(Unit unit, double x, double y) {
        Resolution resolution = new Resolution(unit, (float) x, (float) y);
        return resolution.isTelling() ? resolution.block() : new byte[0];
    }

    static byte[] block(TiffDirectory tags) {
        double[] x = tags.reals(TIFF.TAG_X_RESOLUTION);
        double[] y = tags.reals(TIFF.TAG_Y_RESOLUTION);
        return x.length == 0 || y.length == 0
                ? new byte[0]
                : block(Unit.numbered(tags.number(TIFF.TAG_RESOLUTION_UNIT, 2) - 1), x[0], y[0]);
    }

    static Optional<Resolution> of(Metadata metadata) {
        return metadata.get(Metadata.Kind.RESOLUTION)
                .filter(block -> block.length == BYTES)
                .map(ByteBuffer::wrap)
                .map(in -> new Resolution(Unit.numbered(in.get()), in.getFloat(), in.getFloat()))
                .filter(Resolution::isTelling);
    }

    private boolean isTelling() {
        return x > 0 && y > 0 && Math.max(x, y) < Integer.MAX_VALUE && (unit != Unit.NONE || x != y);
    }

    boolean isWhole() {
        return x == Math.round(x) && y == Math.round(y);
    }

    byte[] block() {
        return ByteBuffer.allocate(BYTES)
                .put((byte) unit.number)
                .putFloat(x)
                .putFloat(y)
                .array();
    }

    Resolution transposed() {
        return new Resolution(unit, y, x);
    }

    /** In another unit, unless it has none. */
    Resolution per(Unit other) {
        double factor = other.metres / unit.metres;
        return unit == Unit.NONE ? this : new Resolution(other, (float) (x * factor), (float) (y * factor));
    }

    /** In whole numbers up to {@code max}, if it can be. A bare ratio is scaled until rounding does not harm it. */
    Optional<Resolution> rounded(int max) {
        boolean whole = isWhole() && Math.max(x, y) <= max;
        float scale = unit == Unit.NONE && !whole ? 10_000 / Math.max(x, y) : 1;
        return Optional.of(new Resolution(unit, Math.round(x * scale), Math.round(y * scale)))
                .filter(near -> Math.min(near.x, near.y) >= 1 && Math.max(near.x, near.y) <= max);
    }

    void putInto(TiffDirectory tags) {
        Resolution stored = unit == Unit.METRE ? per(Unit.CENTIMETRE) : this;
        tags.putNumbers(TIFF.TAG_RESOLUTION_UNIT, TiffDirectory.SHORT, stored.unit.number + 1L);
        tags.putNumbers(TIFF.TAG_X_RESOLUTION, TiffDirectory.RATIONAL, fraction(stored.x));
        tags.putNumbers(TIFF.TAG_Y_RESOLUTION, TiffDirectory.RATIONAL, fraction(stored.y));
    }

    private static long[] fraction(float value) {
        long denominator = 1;
        while (denominator < 1_000_000_000
                && (float) (Math.rint((double) value * denominator) / denominator) != value) {
            denominator *= 10;
        }
        return new long[] {Math.round((double) value * denominator), denominator};
    }
}
