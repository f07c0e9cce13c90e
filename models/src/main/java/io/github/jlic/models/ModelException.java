package io.github.jlic.models;

import java.io.IOException;

/** A model is missing, damaged or of an unknown kind, or cannot run on this machine. The message names the cause. */
public final class ModelException extends IOException {
    private static final long serialVersionUID = 1;

    /** Creates the exception. */
    public ModelException(String message) {
        super(message);
    }

    /** Creates the exception with its underlying cause. */
    public ModelException(String message, Throwable cause) {
        super(message, cause);
    }
}
