package io.github.jlic.datasets;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;

/** The files of a tar archive, decompressed as they stream past. */
final class TarDataset implements Dataset {
    private static final int BUFFER = 1 << 16;
    private static final Set<String> COMPRESSIONS = Set.of(
            CompressorStreamFactory.GZIP,
            CompressorStreamFactory.XZ,
            CompressorStreamFactory.ZSTANDARD,
            CompressorStreamFactory.BZIP2);

    private final Path path;
    private final InputStream decompressed;
    private final TarArchiveInputStream tar;

    private TarDataset(Path path, InputStream decompressed) {
        this.path = path;
        this.decompressed = decompressed;
        tar = new TarArchiveInputStream(decompressed, "UTF-8");
    }

    /** Empty if the file is not a tar. */
    static Optional<TarDataset> open(Path path) throws IOException {
        InputStream in = new BufferedInputStream(Files.newInputStream(path), BUFFER);
        try {
            in = decompress(in);
            in.mark(TarConstants.DEFAULT_RCDSIZE);
            byte[] header = in.readNBytes(TarConstants.DEFAULT_RCDSIZE);
            in.reset();
            if (TarArchiveInputStream.matches(header, header.length)) {
                return Optional.of(new TarDataset(path, in));
            }
        } catch (IOException e) {
            in.close();
            throw damaged(path, e);
        }
        in.close();
        return Optional.empty();
    }

    private static InputStream decompress(InputStream in) throws IOException {
        String compression;
        try {
            compression = CompressorStreamFactory.detect(in);
        } catch (CompressorException _) {
            return in;
        }
        if (!COMPRESSIONS.contains(compression)) {
            return in;
        }
        // Parallel compressors write several streams end to end.
        var untilEndOfFile = new CompressorStreamFactory(true);
        return new BufferedInputStream(untilEndOfFile.createCompressorInputStream(compression, in), BUFFER);
    }

    @Override
    public @Nullable Entry next() throws IOException {
        try {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (hasContent(entry)) {
                    return new Entry(entry.getName().replaceFirst("^\\./", ""), entry.getRealSize(), tar::readAllBytes);
                }
            }
            // The compressor's checksum lies behind the end of the tar.
            decompressed.transferTo(OutputStream.nullOutputStream());
            return null;
        } catch (IOException e) {
            throw damaged(path, e);
        }
    }

    private static boolean hasContent(TarArchiveEntry entry) {
        return !(entry.isDirectory()
                || entry.isLink()
                || entry.isSymbolicLink()
                || entry.isFIFO()
                || entry.isBlockDevice()
                || entry.isCharacterDevice());
    }

    private static IOException damaged(Path path, IOException cause) {
        return new IOException(path + ": the archive is damaged or cut short", cause);
    }

    @Override
    public void close() throws IOException {
        tar.close();
    }
}
