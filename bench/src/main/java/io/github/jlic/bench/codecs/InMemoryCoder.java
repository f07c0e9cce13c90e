package io.github.jlic.bench.codecs;

import io.github.jlic.codec.image.Picture;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;

/**
 * Times a library, warm and in memory. Each measurement has an instance to itself, so none waits for another within its
 * time.
 */
final class InMemoryCoder implements Coder {
    private static final int WARM_UP_ROUNDS = 3;
    private static final int WARM_UP_SIDE = 768;

    private final Factory factory;
    private final Predicate<String> validSetting;
    private final Queue<Library> idle = new ConcurrentLinkedQueue<>();

    interface Library {
        byte[] encode(Picture picture, String setting) throws IOException;

        Picture decode(byte[] file) throws IOException;

        default void close() {}
    }

    interface Factory {
        Library open() throws IOException;
    }

    InMemoryCoder(Factory factory, Predicate<String> validSetting) {
        this.factory = factory;
        this.validSetting = validSetting;
    }

    /** Whether a setting is a number from 0 to 100. */
    static boolean isQuality(String setting) {
        return Codec.isNumber(setting) && !setting.startsWith("-") && Double.parseDouble(setting) <= 100;
    }

    @Override
    public boolean accepts(String setting) {
        return validSetting.test(setting);
    }

    @Override
    public RoundTrip run(Specimen specimen, String setting) throws IOException {
        Picture picture = specimen.picture();
        Library warm = idle.poll();
        Library library = warm == null ? factory.open() : warm;
        try {
            for (int round = 0; warm == null && round < WARM_UP_ROUNDS; round++) {
                Picture part = picture.crop(
                        0, 0, Math.min(picture.width(), WARM_UP_SIDE), Math.min(picture.height(), WARM_UP_SIDE));
                library.decode(library.encode(part, setting));
            }
            long start = System.nanoTime();
            byte[] file = library.encode(picture, setting);
            long encoded = System.nanoTime();
            Picture decoded = library.decode(file);
            return new RoundTrip(file.length, (encoded - start) / 1e9, (System.nanoTime() - encoded) / 1e9, decoded);
        } finally {
            idle.add(library);
        }
    }

    @Override
    public void close() {
        idle.forEach(Library::close);
        idle.clear();
    }
}
