package io.github.jlic.cli;

import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.compressai.CompressAiCodec;
import io.github.jlic.codec.compressai.CompressAiFile;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.compressai.zoo.Zoo;
import io.github.jlic.compressai.zoo.ZooModel;
import io.github.jlic.models.ModelFile;
import java.awt.Rectangle;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of decode that reads CompressAI's files: with the user's model, or else with the zoo's that they name. */
final class CompressAiDecoder implements AutoCloseable {
    static final String EXTENSION = "bin";

    private static final int MAX_BYTES = 1 << 28;

    private final Jlic jlic;
    private final int threads;
    private final long maxPixels;
    private final Map<String, CompressAiCodec> codecs = new HashMap<>();

    CompressAiDecoder(Jlic jlic, int threads, long maxPixels) {
        this.jlic = jlic;
        this.threads = threads;
        this.maxPixels = maxPixels;
    }

    /** Whether a file found in a folder is one. */
    static boolean takes(LocalFile file) throws IOException {
        return file.extension().equals(EXTENSION) && CompressAiFile.recognises(file.start());
    }

    /** All of a CompressAI or .jlic file. */
    static byte[] readEither(Operand operand) throws IOException {
        if (operand.isStandard()) {
            return readEither(System.in);
        }
        try (InputStream in = Files.newInputStream(operand.path())) {
            return readEither(in);
        }
    }

    private static byte[] readEither(InputStream stream) throws IOException {
        PushbackInputStream in = new PushbackInputStream(stream, CompressAiFile.HEADER_BYTES);
        byte[] start = in.readNBytes(CompressAiFile.HEADER_BYTES);
        in.unread(start);
        return CompressAiFile.recognises(start) ? in.readNBytes(MAX_BYTES) : JlicFile.readAll(in);
    }

    /** One picture at a time, as each uses all threads. */
    synchronized Picture decode(byte[] bytes, @Nullable Rectangle region) throws IOException {
        CompressAiFile file = CompressAiFile.parse(bytes);
        if ((long) file.width() * file.height() > maxPixels) {
            throw new IOException(
                    file.width() + "x" + file.height() + " is past the limit of " + maxPixels + " pixels");
        } else if (region != null && !new Rectangle(file.width(), file.height()).contains(region)) {
            throw new IOException("the region is not within the picture of " + file.width() + "x" + file.height());
        }
        Picture picture = codecFor(file).decode(file);
        return region == null ? picture : picture.crop(region.x, region.y, region.width, region.height);
    }

    private CompressAiCodec codecFor(CompressAiFile file) throws IOException {
        ModelFile given = jlic.model();
        boolean fromZoo = given.name().equals(ModelFile.DEFAULT_NAME);
        String name = fromZoo ? file.zooModel() : given.name();
        CompressAiCodec codec = codecs.get(name);
        if (codec == null) {
            if (fromZoo && ZooModel.named(name).filter(Zoo.standard()::has).isEmpty()) {
                throw new IOException("it is a CompressAI file: name its checkpoint with --model"
                        + (ZooModel.named(name).isPresent()
                                ? " or, if it is the zoo's, run jlic models pull " + name
                                : ""));
            }
            codec = CompressAiCodec.open(fromZoo ? ModelFile.named(name) : given, threads);
            codecs.put(name, codec);
        }
        return codec;
    }

    @Override
    public synchronized void close() {
        codecs.values().forEach(CompressAiCodec::close);
    }
}
