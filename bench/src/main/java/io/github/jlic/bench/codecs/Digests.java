package io.github.jlic.bench.codecs;

import io.github.jlic.datasets.Dataset;
import io.github.jlic.datasets.Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/** Short names for content: 96 bits of SHA-256. */
public final class Digests {
    private static final int BYTES = 12;

    private Digests() {}

    public static String of(byte[] content) {
        return shorten(DigestUtils.sha256(content));
    }

    public static String of(String text) {
        return shorten(DigestUtils.sha256(text));
    }

    /** Of files, folders and jars. The dates within a jar do not count, so building it again changes nothing. */
    static String ofFiles(List<Path> paths) throws IOException {
        MessageDigest digest = DigestUtils.getSha256Digest();
        for (Path path : paths) {
            try (Dataset files = Dataset.open(path)) {
                for (Entry file = files.next(); file != null; file = files.next()) {
                    if (!file.name().startsWith("META-INF/")) {
                        digest.update(file.read());
                    }
                }
            }
        }
        return shorten(digest.digest());
    }

    private static String shorten(byte[] hash) {
        return HexFormat.of().formatHex(hash, 0, BYTES);
    }
}
