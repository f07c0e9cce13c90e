package io.github.jlic.codec;

/** What lossy coding favours. A model that was trained for one aim only ignores it. */
public enum Tune {
    /** The eye: it keeps faint and dark texture, and lets errors hide in busy areas. */
    LOOK,
    /** The least squared error. */
    PSNR
}
