package io.github.jlic.datasets;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The files of a zip archive. */
final class ZipDataset implements Dataset {
    private final ZipFile zip;
    private final Iterator<ZipArchiveEntry> entries;

    ZipDataset(Path path) throws IOException {
        try {
            zip = ZipFile.builder().setPath(path).get();
        } catch (IOException e) {
            throw new IOException(path + ": the archive is damaged or cut short", e);
        }
        entries = Collections.list(zip.getEntries()).stream()
                .filter(entry -> !entry.isDirectory() && !entry.isUnixSymlink())
                .sorted(Comparator.comparing(ZipArchiveEntry::getName))
                .iterator();
    }

    @Override
    public @Nullable Entry next() {
        if (!entries.hasNext()) {
            return null;
        }
        ZipArchiveEntry entry = entries.next();
        return new Entry(entry.getName(), entry.getSize(), () -> read(entry));
    }

    private byte[] read(ZipArchiveEntry entry) throws IOException {
        try (var in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            byte[] content = in.readNBytes(Math.toIntExact(entry.getSize()));
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new IOException("the file does not match its checksum in the archive");
            }
            return content;
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
