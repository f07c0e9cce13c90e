package io.github.jlic.models.weights;

/** Stored weights do not fit the network being built from them. Unchecked, as it passes through every layer's code. */
public final class WeightsException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Creates the exception with a message that names the tensor and what is wrong with it. */
    public WeightsException(String message) {
        super(message);
    }

    /** Creates the exception with its underlying cause. */
    public WeightsException(String message, Throwable cause) {
        super(message, cause);
    }
}
