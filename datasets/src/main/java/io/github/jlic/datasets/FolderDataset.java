package io.github.jlic.datasets;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Files on disk. Symbolic links are followed, since data sets are often assembled from them. */
final class FolderDataset implements Dataset {
    private final Iterator<Entry> entries;

    private FolderDataset(List<Entry> entries) {
        this.entries = entries.iterator();
    }

    static FolderDataset ofOne(Path file) {
        return new FolderDataset(
                List.of(entry(file.getFileName(), file, file.toFile().length())));
    }

    static FolderDataset of(Path folder) throws IOException {
        List<Entry> entries = new ArrayList<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                // A link seen as such is dangling. It is kept, so that reading it reports the missing file.
                if (attributes.isRegularFile() || attributes.isSymbolicLink()) {
                    entries.add(entry(folder.relativize(file), file, attributes.size()));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                if (failure instanceof FileSystemLoopException) {
                    return FileVisitResult.CONTINUE;
                }
                throw failure;
            }
        });
        entries.sort(Comparator.comparing(Entry::name));
        return new FolderDataset(entries);
    }

    private static Entry entry(Path name, Path file, long size) {
        return new Entry(name.toString().replace(File.separatorChar, '/'), size, () -> Files.readAllBytes(file));
    }

    @Override
    public @Nullable Entry next() {
        return entries.hasNext() ? entries.next() : null;
    }

    @Override
    public void close() {}
}
