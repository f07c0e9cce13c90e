package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;
import java.awt.color.CMMException;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** Between ICC profiles and the JDK's colour spaces. Like any viewer, this passes over a profile that makes no sense. */
final class Profiles {
    static final String GREY = "GRAY";
    static final String RGB = "RGB ";
    static final String CMYK = "CMYK";

    private static final int HEADER_BYTES = 128;
    private static final int TAG_BYTES = 12;
    private static final int COLOUR_SPACE = 16;
    private static final int SIGNATURE = 36;

    /** Profiles of sRGB differ among themselves by this much of the full scale. */
    private static final float SRGB_TOLERANCE = 1.5f / 255;

    /** A quarter of the signal is a quarter of the light if that is linear, and 5 to 8% with the usual curves. */
    private static final float LINEAR_QUARTER = 0.18f;

    /** Made on first use, as it loads the JDK's colour engine. */
    private static final class Untagged {
        /** Grey with the curve of sRGB. The JDK's own is linear. */
        static final ColorSpace GREY_SPACE = new ICC_ColorSpace(
                ICC_Profile.getInstance(CodePoints.SRGB.asProfile(true).orElseThrow()));
    }

    private Profiles() {}

    /** The profile of a picture that is not plain sRGB. */
    static Optional<byte[]> of(Picture picture) {
        return of(picture.metadata(), picture.layout().grey());
    }

    /** PNG ranks the descriptions: code points, then a profile, then gamma and chromaticities. */
    private static Optional<byte[]> of(Metadata metadata, boolean grey) {
        Optional<byte[]> embedded = metadata.get(Kind.ICC);
        Optional<CodePoints> named = PngColour.codePoints(metadata);
        if (named.isEmpty() || embeddedAgrees(metadata)) {
            return embedded.or(() -> PngColour.asProfile(metadata, grey));
        }
        return named.get().equals(CodePoints.SRGB)
                ? Optional.empty()
                : named.get().asProfile(grey).or(() -> embedded);
    }

    /** Whether a format that knows only profiles can say what the colours are. */
    static boolean canDescribe(Metadata metadata) {
        return embeddedAgrees(metadata)
                || PngColour.codePoints(metadata)
                        .map(named -> !named.isHighDynamicRange()
                                && named.asProfile(false).isPresent())
                        .orElse(true);
    }

    /** Whether the embedded profile carries the same code points as the cICP chunk. */
    private static boolean embeddedAgrees(Metadata metadata) {
        String profile = Bytes.text(metadata.block(Kind.ICC));
        String type = "cicp\0\0\0\0";
        int at = profile.indexOf(type) + type.length();
        return at > HEADER_BYTES
                && at + 4 <= profile.length()
                && PngColour.codePoints(metadata)
                        .equals(Optional.of(CodePoints.of(Bytes.of(profile.substring(at, at + 4)))));
    }

    /** Whether a profile has its signature and all its tags. */
    static boolean isWhole(byte[] profile) {
        if (profile.length < HEADER_BYTES + 4 || !field(profile, SIGNATURE).equals("acsp")) {
            return false;
        }
        ByteBuffer table = ByteBuffer.wrap(profile).position(HEADER_BYTES);
        int tags = table.getInt();
        boolean whole = tags > 0 && tags <= table.remaining() / TAG_BYTES;
        for (int i = 0; whole && i < tags; i++) {
            table.position(table.position() + 4);
            whole = TiffDirectory.unsigned(table, 4) + TiffDirectory.unsigned(table, 4) <= profile.length;
        }
        return whole;
    }

    /** Whether a profile is for {@link #GREY}, {@link #RGB} or {@link #CMYK}. */
    static boolean isFor(String channels, byte[] profile) {
        return profile.length >= HEADER_BYTES && field(profile, COLOUR_SPACE).equals(channels);
    }

    private static String field(byte[] profile, int offset) {
        return Bytes.text(Arrays.copyOfRange(profile, offset, offset + 4));
    }

    /**
     * A printer's profile called a scanner's, so that the JDK converts perceptually, as viewers do. From a printer's it
     * converts colorimetrically, which turns black ink grey.
     */
    static byte[] perceptual(byte[] profile) {
        return ByteBuffer.wrap(profile.clone())
                .putInt(ICC_Profile.icHdrDeviceClass, ICC_Profile.icSigInputClass)
                .array();
    }

    /** The space of a profile, if the JDK can convert from it. */
    static Optional<ColorSpace> space(byte[] profile) {
        try {
            ColorSpace space = new ICC_ColorSpace(ICC_Profile.getInstance(profile));
            space.toRGB(new float[space.getNumComponents()]);
            return Optional.of(space);
        } catch (IllegalArgumentException | CMMException _) {
            return Optional.empty();
        }
    }

    /** The space of a picture's samples, unless that is sRGB in all but name. */
    static Optional<ColorSpace> foreignSpace(Picture picture) {
        return of(picture)
                .filter(profile -> isFor(picture.layout().grey() ? GREY : RGB, profile))
                .flatMap(Profiles::space)
                .filter(space -> !looksLikeSrgb(space));
    }

    private static boolean looksLikeSrgb(ColorSpace space) {
        float[] levels = {0.04f, 0.25f, 0.5f, 0.9f};
        float[] colour = new float[space.getNumComponents()];
        for (int probe = 0; probe < 1 << (2 * colour.length); probe++) {
            for (int c = 0; c < colour.length; c++) {
                colour[c] = levels[(probe >> (2 * c)) & 3];
            }
            float[] shown = space.toRGB(colour);
            for (int c = 0; c < colour.length; c++) {
                if (Math.abs(shown[c] - colour[c]) > SRGB_TOLERANCE) {
                    return false;
                }
            }
        }
        return true;
    }

    static boolean isLinearLight(Metadata metadata) {
        if (PngColour.codePoints(metadata)
                .filter(CodePoints::isHighDynamicRange)
                .isPresent()) {
            return false;
        }
        return of(metadata, true)
                .filter(profile -> isFor(GREY, profile) || isFor(RGB, profile))
                .flatMap(Profiles::space)
                .filter(space -> luminance(space, 0.25f) > LINEAR_QUARTER * luminance(space, 1))
                .isPresent();
    }

    private static float luminance(ColorSpace space, float level) {
        return space.toCIEXYZ(new float[] {level, level, level})[1];
    }

    /** The metadata that describes an RGB or grey space. The JDK's own grey stands for ordinary, untagged grey. */
    static Metadata describe(ColorSpace space) {
        boolean grey = space.getType() == ColorSpace.TYPE_GRAY;
        return (grey || space.getType() == ColorSpace.TYPE_RGB)
                        && space instanceof ICC_ColorSpace icc
                        && !space.equals(standard(grey))
                        && !space.equals(untaggedGrey())
                ? Metadata.NONE.with(Kind.ICC, icc.getProfile().getData())
                : Metadata.NONE;
    }

    static ColorSpace standard(boolean grey) {
        return ColorSpace.getInstance(grey ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB);
    }

    static ColorSpace untaggedGrey() {
        return Untagged.GREY_SPACE;
    }
}
