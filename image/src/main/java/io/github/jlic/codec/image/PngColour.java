package io.github.jlic.codec.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The blocks of {@link Metadata.Kind#PNG_COLOUR} and {@link Metadata.Kind#HDR}. */
final class PngColour {
    private static final Map<String, Integer> SIZES = Map.of("gAMA", 4, "cHRM", 32, "cICP", 4, "cLLI", 8, "mDCV", 24);
    private static final double UNIT = 100_000;
    private static final int SRGB_GAMMA = 45_455;
    private static final int[] SRGB_CHROMATICITIES = {31_270, 32_900, 64_000, 33_000, 30_000, 60_000, 15_000, 6_000};
    private static final byte[] SRGB_CODE_POINTS = {1, 13, 0, 1};

    /** Writers round the sRGB values differently. */
    private static final int TOLERANCE = 100;

    private PngColour() {}

    static boolean isWhole(String type, byte[] data) {
        return data.length == SIZES.getOrDefault(type, data.length);
    }

    /** Keeps the chunks that have an effect: none if they say sRGB, and only cICP beside a profile. */
    static Map<String, byte[]> effective(Map<String, byte[]> found, boolean profiled) {
        Map<String, byte[]> chunks = new TreeMap<>(found);
        chunks.remove("sRGB");
        if (profiled || found.containsKey("sRGB") || chunks.containsKey("cICP") || nearSrgb(chunks)) {
            chunks.remove("gAMA");
            chunks.remove("cHRM");
        }
        if (!profiled && Arrays.equals(chunks.get("cICP"), SRGB_CODE_POINTS)) {
            chunks.remove("cICP");
        }
        return chunks;
    }

    static byte[] pack(Map<String, byte[]> chunks) {
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        chunks.forEach((type, data) -> {
            block.writeBytes(type.getBytes(ISO_8859_1));
            block.writeBytes(data);
        });
        return block.toByteArray();
    }

    /** The chunks of a block, up to the first that makes no sense. */
    static Map<String, byte[]> unpack(byte[] block) {
        Map<String, byte[]> chunks = new TreeMap<>();
        for (int at = 0; at + 4 <= block.length; ) {
            String type = new String(block, at, 4, ISO_8859_1);
            int end = at + 4 + SIZES.getOrDefault(type, block.length);
            if (end <= block.length) {
                chunks.put(type, Arrays.copyOfRange(block, at + 4, end));
            }
            at = end;
        }
        return chunks;
    }

    static Optional<CodePoints> codePoints(Metadata metadata) {
        return Optional.ofNullable(
                        unpack(metadata.block(Metadata.Kind.PNG_COLOUR)).get("cICP"))
                .map(CodePoints::of);
    }

    /** An ICC profile that says what gAMA and cHRM say, for formats that know only profiles. */
    static Optional<byte[]> asProfile(Metadata metadata, boolean grey) {
        Map<String, byte[]> chunks = unpack(metadata.block(Metadata.Kind.PNG_COLOUR));
        if (!chunks.containsKey("gAMA") && !chunks.containsKey("cHRM")) {
            return Optional.empty();
        }
        double[] chromaticities =
                Arrays.stream(chromaticities(chunks)).mapToDouble(v -> v / UNIT).toArray();
        return Optional.of(
                MatrixProfile.create(grey, "PNG gamma and chromaticities", UNIT / gamma(chunks), chromaticities));
    }

    private static boolean nearSrgb(Map<String, byte[]> chunks) {
        int[] chromaticities = chromaticities(chunks);
        boolean near = Math.abs(gamma(chunks) - SRGB_GAMMA) <= TOLERANCE;
        for (int i = 0; i < chromaticities.length; i++) {
            near &= Math.abs(chromaticities[i] - SRGB_CHROMATICITIES[i]) <= TOLERANCE;
        }
        return near;
    }

    private static int gamma(Map<String, byte[]> chunks) {
        byte[] data = chunks.get("gAMA");
        int gamma = data == null ? 0 : ByteBuffer.wrap(data).getInt();
        return gamma > 0 ? gamma : SRGB_GAMMA;
    }

    private static int[] chromaticities(Map<String, byte[]> chunks) {
        int[] values = SRGB_CHROMATICITIES.clone();
        byte[] data = chunks.get("cHRM");
        if (data != null) {
            ByteBuffer.wrap(data).asIntBuffer().get(values);
        }
        return values[1] > 0 ? values : SRGB_CHROMATICITIES;
    }
}
