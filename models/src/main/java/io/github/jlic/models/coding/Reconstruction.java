package io.github.jlic.models.coding;

import io.github.jlic.models.layers.Floats;

/**
 * An encoder's request for the picture that a decoder will get.
 *
 * @param draft whether a picture within {@link #DRAFT_ERROR} of it will do
 */
public record Reconstruction(RgbSink sink, boolean draft) {
    /** The most that a draft which resembles its picture is off, as the RMS of a 64x64 window in 8-bit levels. */
    public static final double DRAFT_ERROR = 2;

    /** Whether a draft saves time on this machine. */
    public static boolean draftIsFaster() {
        return Floats.fastest() != Floats.SINGLE;
    }
}
