package io.github.jlic.codec;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A picture cannot be encoded, or a file cannot be decoded. The message is one line, fit to show to a user. */
public final class JlicException extends IOException {
    private static final long serialVersionUID = 1;

    /** What is wrong, for callers that act on it. */
    public enum Reason {
        /** The file is empty or of another kind. */
        NOT_JLIC,
        /** The file is of a format version that this release does not know. */
        VERSION,
        /** The file ends before its content does. */
        TRUNCATED,
        /** The checksum is wrong, or the content is impossible. */
        CORRUPT,
        /** The picture is past a limit, or too large for the heap. */
        TOO_LARGE,
        /** The file was made with another model than this codec has. */
        WRONG_MODEL,
        /** The codec's model is missing or damaged, or the engine cannot run here. */
        MODEL_UNAVAILABLE,
        /** The model cannot give the quality, size or PSNR that was asked for. */
        UNREACHABLE
    }

    private final Reason reason;

    /** Creates the exception. */
    public JlicException(Reason reason, String message) {
        this(reason, message, null);
    }

    /** Creates the exception with its underlying cause. */
    public JlicException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    /** What is wrong. */
    public Reason reason() {
        return reason;
    }
}
