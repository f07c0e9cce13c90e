package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;
import java.awt.color.ColorSpace;
import java.util.Optional;

/** The colour spaces of files that reach sRGB by a formula, and never come back. Components run from 0 to 1. */
abstract sealed class FormulaSpace extends ColorSpace {
    private static final long serialVersionUID = 1;

    private FormulaSpace(int type, int components) {
        super(type, components);
    }

    /** The space of the file's profile, which the picture then no longer has, or else that of the plain formula. */
    static ColorSpace cmyk(Findings findings) {
        byte[] profile = findings.remove(Kind.ICC);
        Optional<ColorSpace> space = Profiles.isFor(Profiles.CMYK, profile)
                ? Profiles.space(Profiles.perceptual(profile))
                : Optional.empty();
        if (profile.length > 0 && space.isEmpty()) {
            findings.unusable(Kind.ICC.label());
        }
        findings.note("its CMYK colours were converted to sRGB");
        return space.orElseGet(Inks::new);
    }

    /**
     * CIE L*a*b* under D50, with zero in the middle of the range of a* and b*.
     *
     * @param white the sample of a lightness of 100, as a share of the largest
     */
    static ColorSpace lab(int depth, float white, Findings findings) {
        findings.remove(Kind.ICC);
        findings.note("its Lab colours were converted to sRGB");
        return new Lab(white, 256 - 256f / (1 << depth));
    }

    @Override
    public float[] toCIEXYZ(float[] colour) {
        return Profiles.standard(false).toCIEXYZ(toRGB(colour));
    }

    @Override
    public float[] fromRGB(float[] rgb) {
        throw new UnsupportedOperationException();
    }

    @Override
    public float[] fromCIEXYZ(float[] xyz) {
        throw new UnsupportedOperationException();
    }

    private static final class Inks extends FormulaSpace {
        private static final long serialVersionUID = 1;

        Inks() {
            super(TYPE_CMYK, 4);
        }

        @Override
        public float[] toRGB(float[] inks) {
            float paper = 1 - inks[3];
            return new float[] {(1 - inks[0]) * paper, (1 - inks[1]) * paper, (1 - inks[2]) * paper};
        }
    }

    private static final class Lab extends FormulaSpace {
        private static final long serialVersionUID = 1;

        private final float white;
        private final float span;

        Lab(float white, float span) {
            super(TYPE_Lab, 3);
            this.white = white;
            this.span = span;
        }

        @Override
        public float[] toRGB(float[] lab) {
            double root = (100 * lab[0] / white + 16) / 116;
            double x = 0.96422 * cube(root + (lab[1] * span - 128) / 500);
            double y = cube(root);
            double z = 0.82521 * cube(root - (lab[2] * span - 128) / 200);
            // To sRGB's primaries, with the Bradford adaptation to D65.
            return new float[] {
                encode(3.1338561 * x - 1.6168667 * y - 0.4906146 * z),
                encode(-0.9787684 * x + 1.9161415 * y + 0.033454 * z),
                encode(0.0719453 * x - 0.2289914 * y + 1.4052427 * z)
            };
        }

        private static double cube(double root) {
            return root > 6 / 29.0 ? root * root * root : 108 / 841.0 * (root - 4 / 29.0);
        }

        private static float encode(double light) {
            return (float) (light <= 0.0031308 ? 12.92 * light : 1.055 * Math.pow(light, 1 / 2.4) - 0.055);
        }
    }
}
