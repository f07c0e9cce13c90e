package io.github.jlic.compressai.zoo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/**
 * A pretrained model of CompressAI's.
 *
 * @param metric what it was trained for: {@code mse} or {@code ms-ssim}
 * @param quality from 1, the lowest rate
 * @param file its name on the server, which ends in the first eight hex digits of its SHA-256
 */
public record ZooModel(String architecture, String metric, int quality, String file) {
    private static final String SUFFIX = ".pth.tar";
    private static final int HASH_DIGITS = 8;

    /** All of them. */
    public static List<ZooModel> all() {
        try (InputStream in = requireNonNull(ZooModel.class.getResourceAsStream("zoo.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.split(" ", -1))
                    .map(fields -> new ZooModel(fields[0], fields[1], Integer.parseInt(fields[2]), fields[3]))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The model with this {@link #name}. */
    public static Optional<ZooModel> named(String name) {
        return all().stream().filter(model -> model.name().equals(name)).findFirst();
    }

    /** Such as {@code mbt2018-mean-mse-3}. */
    public String name() {
        return architecture + "-" + metric + "-" + quality;
    }

    String hashPrefix() {
        int end = file.length() - SUFFIX.length();
        return file.substring(end - HASH_DIGITS, end);
    }
}
