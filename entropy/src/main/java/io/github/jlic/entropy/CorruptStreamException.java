package io.github.jlic.entropy;

/** The bytes are not what an encoder wrote with these tables. Unchecked, as it passes through decoding loops. */
public final class CorruptStreamException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Creates the exception with a message that names what is wrong. */
    public CorruptStreamException(String message) {
        super(message);
    }
}
