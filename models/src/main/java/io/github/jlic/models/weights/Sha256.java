package io.github.jlic.models.weights;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The hash that names models. */
public final class Sha256 {
    private Sha256() {}

    /** A fresh digest. */
    public static MessageDigest start() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-256", e);
        }
    }
}
