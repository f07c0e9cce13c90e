package io.github.jlic.codec.image;

import java.util.Set;

/** The block of {@link Metadata.Kind#GEOTIFF}. */
final class GeoTags {
    private static final int PIXEL_SCALE = 33_550;
    private static final int TIE_POINTS = 33_922;
    private static final int TRANSFORMATION = 34_264;
    private static final int RATIONAL_POLYNOMIALS = 50_844;

    /** With the key directory, its numbers and its text, and GDAL's metadata and no-data value. */
    static final Set<Integer> TAGS = Set.of(
            PIXEL_SCALE, TIE_POINTS, TRANSFORMATION, RATIONAL_POLYNOMIALS, 34_735, 34_736, 34_737, 42_112, 42_113);

    private GeoTags() {}

    static TiffDirectory parse(byte[] block) {
        return TiffParser.firstDirectory(block).only(TAGS::contains);
    }

    /** The tags that put a crop at that offset in its place on the map. */
    static byte[] forRegion(byte[] block, int x, int y) {
        TiffDirectory tags = parse(block);
        double[] scale = tags.reals(PIXEL_SCALE);
        double[] ties = tags.reals(TIE_POINTS);
        if (ties.length == 6 && scale.length >= 2) {
            // Many readers take a lone tie point for the corner, so it keeps its pixel and moves on the map.
            ties[3] += x * scale[0];
            ties[4] -= y * scale[1];
            tags.putReals(TIE_POINTS, ties);
        } else if (ties.length >= 6) {
            for (int i = 0; i + 6 <= ties.length; i += 6) {
                ties[i] -= x;
                ties[i + 1] -= y;
            }
            tags.putReals(TIE_POINTS, ties);
        }
        double[] matrix = tags.reals(TRANSFORMATION);
        if (matrix.length == 16) {
            for (int row = 0; row < 12; row += 4) {
                matrix[row + 3] += matrix[row] * x + matrix[row + 1] * y;
            }
            tags.putReals(TRANSFORMATION, matrix);
        }
        double[] polynomials = tags.reals(RATIONAL_POLYNOMIALS);
        if (polynomials.length >= 4) {
            // Two error estimates come before the offsets of line and sample.
            polynomials[2] -= y;
            polynomials[3] -= x;
            tags.putReals(RATIONAL_POLYNOMIALS, polynomials);
        }
        return tags.serialise();
    }
}
