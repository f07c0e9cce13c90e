package io.github.jlic.bench.codecs;

import io.github.jlic.codec.image.Picture;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Times a library, warm and in memory. Several measurements may use it at once. */
final class InMemoryCoder implements Coder {
    private static final int WARM_UP_ROUNDS = 3;
    private static final int WARM_UP_SIDE = 768;

    private final Library library;
    private final Predicate<String> validSetting;

    /** The engine sets itself up anew on each thread. */
    private final Set<Thread> warmThreads = ConcurrentHashMap.newKeySet();

    interface Library {
        byte[] encode(Picture picture, String setting) throws IOException;

        Picture decode(byte[] file) throws IOException;

        default void close() {}
    }

    InMemoryCoder(Library library, Predicate<String> validSetting) {
        this.library = library;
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
    public RoundTrip run(SourcePicture source, String setting) throws IOException {
        Picture picture = source.picture();
        if (warmThreads.add(Thread.currentThread())) {
            Picture part = picture.crop(
                    0, 0, Math.min(picture.width(), WARM_UP_SIDE), Math.min(picture.height(), WARM_UP_SIDE));
            for (int round = 0; round < WARM_UP_ROUNDS; round++) {
                library.decode(library.encode(part, setting));
            }
        }
        long start = System.nanoTime();
        byte[] file = library.encode(picture, setting);
        long encoded = System.nanoTime();
        Picture decoded = library.decode(file);
        return new RoundTrip(file.length, (encoded - start) / 1e9, (System.nanoTime() - encoded) / 1e9, decoded);
    }

    @Override
    public void close() {
        library.close();
    }
}
