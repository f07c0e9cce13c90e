package io.github.jlic.codec.image;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An image that cannot be read or written. The message is one line, fit to show to a user. */
public final class ImageException extends IOException {
    private static final long serialVersionUID = 1;

    /** What is wrong, for callers that act on it. */
    public enum Reason {
        /** Not an image, or a kind or variant that no reader handles. */
        UNSUPPORTED,
        /** Truncated or damaged. */
        CORRUPT,
        /** An animation or a file of several pages with no frame chosen, or a frame that is not there. */
        FRAMES,
        /** Past the size limit or the heap. */
        TOO_LARGE,
        /** The output format would change how the picture looks. */
        CANNOT_HOLD
    }

    private final Reason reason;

    ImageException(Reason reason, String message) {
        this(reason, message, null);
    }

    ImageException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    /** What is wrong. */
    public Reason reason() {
        return reason;
    }
}
