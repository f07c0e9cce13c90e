package io.github.jlic.datasets;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the files of a folder or an archive. Nothing is unpacked and only the entry being read is in memory.
 * Open the data set again for another pass. Not thread-safe.
 *
 * <pre>{@code
 * try (Dataset dataset = Dataset.open(path)) {
 *     for (Entry entry = dataset.next(); entry != null; entry = dataset.next()) {
 *         use(entry.name(), entry.read());
 *     }
 * }
 * }</pre>
 */
public sealed interface Dataset extends Closeable permits FolderDataset, TarDataset, ZipDataset {
    /**
     * Opens a folder with its subfolders, a zip, or a tar that is plain or compressed with gzip, xz, zstd or bzip2.
     * The content tells which, not the name. Any other file is a data set of that one file.
     */
    static Dataset open(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            return FolderDataset.of(path);
        }
        if (isZip(path)) {
            return new ZipDataset(path);
        }
        return TarDataset.open(path).map(Dataset.class::cast).orElseGet(() -> FolderDataset.ofOne(path));
    }

    /** The next file, or null after the last. A folder and a zip are sorted by name; a tar keeps its own order. */
    @Nullable
    Entry next() throws IOException;

    private static boolean isZip(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            byte[] signature = in.readNBytes(4);
            return ZipArchiveInputStream.matches(signature, signature.length);
        }
    }
}
