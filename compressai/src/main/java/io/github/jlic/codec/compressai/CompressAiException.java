package io.github.jlic.codec.compressai;

import java.io.IOException;

/** A picture does not fit CompressAI's format, or a file in it cannot be decoded. The message names the cause. */
public final class CompressAiException extends IOException {
    private static final long serialVersionUID = 1;

    CompressAiException(String message) {
        super(message);
    }

    CompressAiException(String message, Throwable cause) {
        super(message, cause);
    }
}
