package io.github.jlic.bench.codecs;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.quality.Flattening;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;

/**
 * The picture that every codec gets: opaque 8-bit RGB without metadata. Programs get it in a file with a fixed name, so
 * the name of the user's file never reaches a command line. Thread-safe.
 */
public final class SourcePicture implements Closeable {
    private final Picture picture;
    private final Path folder;
    private final Set<ExchangeFormat> written = EnumSet.noneOf(ExchangeFormat.class);

    /** Files go into a new folder within {@code scratch}, until this is closed. */
    public SourcePicture(Picture original, Path scratch) throws IOException {
        picture = Flattening.toRgb8(original);
        folder = Files.createTempDirectory(scratch, "image");
    }

    /** With its files in the system's temporary folder. */
    public SourcePicture(Picture original) throws IOException {
        this(original, Path.of(System.getProperty("java.io.tmpdir")));
    }

    public Picture picture() {
        return picture;
    }

    synchronized Path file(ExchangeFormat format) throws IOException {
        Path file = folder.resolve("input." + format.extension());
        if (!written.contains(format)) {
            format.write(picture, file);
            written.add(format);
        }
        return file;
    }

    /** An empty folder for one round trip. */
    Path newFolder() throws IOException {
        return Files.createTempDirectory(folder, "run");
    }

    @Override
    public void close() throws IOException {
        PathUtils.deleteDirectory(folder);
    }
}
