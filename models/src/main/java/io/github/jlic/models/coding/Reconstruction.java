package io.github.jlic.models.coding;

/**
 * An encoder's request for the picture that a decoder will get.
 *
 * @param draft whether a picture within {@link #DRAFT_ERROR} of it will do
 */
public record Reconstruction(RgbSink sink, boolean draft) {
    /** The most that a draft which resembles its picture is off, as the RMS of a 64x64 window in 8-bit levels. */
    public static final double DRAFT_ERROR = 2;
}
