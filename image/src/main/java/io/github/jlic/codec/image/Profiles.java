package io.github.jlic.codec.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.jlic.codec.image.Metadata.Kind;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.util.Optional;

/** Between ICC profiles and the JDK's colour spaces. Like any viewer, this passes over a profile that makes no sense. */
final class Profiles {
    private static final int HEADER_BYTES = 128;
    private static final int COLOUR_SPACE = 16;

    private Profiles() {}

    /** The profile of a picture that is not plain sRGB. */
    static Optional<byte[]> of(Picture picture) {
        Metadata metadata = picture.metadata();
        return metadata.get(Kind.ICC)
                .or(() -> PngColour.asProfile(metadata, picture.layout().grey()));
    }

    /** Whether there is a profile for grey, or for RGB. */
    static boolean describes(Metadata metadata, boolean grey) {
        return metadata.get(Kind.ICC)
                .filter(profile -> profile.length >= HEADER_BYTES)
                .filter(profile -> new String(profile, COLOUR_SPACE, 4, ISO_8859_1).equals(grey ? "GRAY" : "RGB "))
                .isPresent();
    }

    /** Drops a profile for other channels than the picture has, such as the CMYK that it was converted from. */
    static Picture withoutUnfitProfile(Picture picture) {
        Metadata metadata = picture.metadata();
        return describes(metadata, picture.layout().grey())
                ? picture
                : picture.withMetadata(metadata.without(Kind.ICC));
    }

    /** The space of a picture's samples. */
    static ColorSpace colourSpace(Picture picture) {
        ColorSpace standard = standard(picture.layout().grey());
        try {
            return of(withoutUnfitProfile(picture))
                    .<ColorSpace>map(profile -> new ICC_ColorSpace(ICC_Profile.getInstance(profile)))
                    .orElse(standard);
        } catch (IllegalArgumentException malformed) {
            return standard;
        }
    }

    /** The same look without metadata. */
    static Picture toSrgb(Picture picture) {
        ColorSpace space = colourSpace(picture);
        PictureLayout layout = picture.layout();
        if (space.equals(standard(layout.grey()))) {
            return picture.withMetadata(Metadata.NONE);
        }
        return FromImage.toSrgb(picture.toImage(), layout.depth()).withLayout(layout);
    }

    /** The metadata that describes an RGB or grey space. The JDK's own grey stands for ordinary, untagged grey. */
    static Metadata describe(ColorSpace space) {
        boolean grey = space.getType() == ColorSpace.TYPE_GRAY;
        return (grey || space.getType() == ColorSpace.TYPE_RGB)
                        && space instanceof ICC_ColorSpace icc
                        && !space.equals(standard(grey))
                ? Metadata.NONE.with(Kind.ICC, icc.getProfile().getData())
                : Metadata.NONE;
    }

    static ColorSpace standard(boolean grey) {
        return ColorSpace.getInstance(grey ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB);
    }
}
