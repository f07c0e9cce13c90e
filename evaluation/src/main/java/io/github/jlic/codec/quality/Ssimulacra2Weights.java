package io.github.jlic.codec.quality;

import io.github.jlic.codec.quality.Xyb.Channel;
import java.util.Objects;

/** The 108 weights that Jon Sneyers fitted to people's ratings for {@link Ssimulacra2} 2.1. */
@SuppressWarnings("EnumOrdinal") // the table is laid out in the order of the enums
public final class Ssimulacra2Weights {
    /** Scale 0 is the picture, and each next one is half as wide and high. */
    public static final int SCALES = 6;

    /** How the errors of all pixels become one number. */
    public enum Norm {
        MEAN,
        /** The fourth root of the mean fourth power. */
        FOURTH
    }

    /** The errors of a pixel. */
    public enum Kind {
        /** One minus SSIM. */
        DISSIMILARITY,
        /** An edge that the original lacks. */
        RINGING,
        /** An edge of the original that is lost. */
        BLUR
    }

    /** A row for each channel, scale and norm, and a column for each kind. */
    private static final double[][] WEIGHTS = {
        // X
        {0, 0.0007376606707, 0},
        {0, 0.0007793481683, 0},
        {0, 0.000437115573, 0},
        {1.104172643, 0.0006628483413, 0.0001523163278},
        {0, 0.001640643746, 0},
        {1.842245552, 11.4411726, 0},
        {0.0007989109436, 0.0001768164381, 0},
        {1.878759498, 10.94906991, 0},
        {0.0007289346992, 0.9677937081, 0},
        {0.0001400342429, 0.9981766978, 0.0003194975593},
        {0.0004550992114, 0, 0},
        {0.001364876616, 0, 0},
        // Y
        {0, 0, 0},
        {7.466890328, 0, 17.44583398},
        {0.0006235601634, 0, 0},
        {6.683678146, 0.0003772440798, 1.027889938},
        {225.205153, 0, 0},
        {19.21323819, 0.001140152459, 0.001237755636},
        {176.393176, 0, 0},
        {24.43301, 0.2852080261, 0.0004485436924},
        {0, 0, 0},
        {34.77906344, 44.83562533, 0},
        {0, 0, 0},
        {0, 0, 0},
        // B
        {0, 0.0008680556573, 0},
        {0, 0, 0},
        {0, 0.0005313191874, 0},
        {0.0001653381416, 0, 0},
        {0, 0, 0},
        {0.0004179171803, 0.001729082823, 0},
        {0.002082700585, 0, 0},
        {8.826982765, 23.19243344, 0},
        {95.10804988, 0.9863978034, 0.9834382792},
        {0.001228640505, 171.2667256, 0.9807858872},
        {0, 0, 0},
        {0.0005130064589, 0, 0.0001085405786},
    };

    private Ssimulacra2Weights() {}

    /** The weight of one error in a picture that has all six scales. */
    public static double of(Channel channel, int scale, Norm norm, Kind kind) {
        return of(SCALES, channel, scale, norm, kind);
    }

    /**
     * For a picture with fewer scales, libjxl goes through the table without skipping the absent ones, so Y and B get
     * other weights. Scores are comparable only if that is kept.
     */
    static double of(int scales, Channel channel, int scale, Norm norm, Kind kind) {
        int plane = channel.ordinal() * scales + Objects.checkIndex(scale, scales);
        return WEIGHTS[2 * plane + norm.ordinal()][kind.ordinal()];
    }
}
