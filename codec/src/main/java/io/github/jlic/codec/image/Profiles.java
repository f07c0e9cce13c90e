package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;

/** Between ICC profiles and the JDK's colour spaces. */
final class Profiles {
    private Profiles() {}

    /** The space of a picture's samples. Like any viewer, this passes over a profile that makes no sense. */
    static ColorSpace colourSpace(Picture picture) {
        boolean grey = picture.layout().grey();
        byte[] profile = picture.metadata().get(Kind.ICC).orElse(null);
        if (profile != null) {
            try {
                ColorSpace space = new ICC_ColorSpace(ICC_Profile.getInstance(profile));
                if (space.getType() == (grey ? ColorSpace.TYPE_GRAY : ColorSpace.TYPE_RGB)) {
                    return space;
                }
            } catch (IllegalArgumentException malformed) {
                return standard(grey);
            }
        }
        return standard(grey);
    }

    /** The metadata that describes an RGB or grey space. The JDK's own grey stands for ordinary, untagged grey. */
    static Metadata describe(ColorSpace space) {
        return space instanceof ICC_ColorSpace icc && !space.equals(standard(space.getNumComponents() == 1))
                ? Metadata.NONE.with(Kind.ICC, icc.getProfile().getData())
                : Metadata.NONE;
    }

    static ColorSpace standard(boolean grey) {
        return ColorSpace.getInstance(grey ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB);
    }
}
