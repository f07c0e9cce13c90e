package io.github.jlic.cli;

import static java.util.Objects.requireNonNull;

import io.github.jlic.batch.Audience;
import io.github.jlic.codec.image.AtomicFile;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;

/** Keeps the outputs on this machine to the {@link Audience} of their inputs. */
final class LocalAccess {
    private LocalAccess() {}

    static AtomicFile.Limit limitOf(Path input) throws IOException {
        Audience audience = audienceOf(input);
        return (usual, group) -> audience.limit(usual, group.getName());
    }

    /**
     * Makes the missing folders of {@code out}. Each is as private as its counterpart in {@code in}, up to the root.
     * The paths are absolute.
     */
    static synchronized void mirrorFolders(Path in, Path out, Path inRoot) throws IOException {
        if (Files.isDirectory(out)) {
            return;
        }
        Path outParent = requireNonNull(out.getParent());
        if (in.equals(inRoot)) {
            createFolders(outParent);
        } else {
            mirrorFolders(requireNonNull(in.getParent()), outParent, inRoot);
        }
        createFolders(out);
        Audience audience = audienceOf(in);
        if (!audience.isEveryone()) {
            PosixFileAttributes usual = Files.readAttributes(out, PosixFileAttributes.class);
            var permissions = audience.limit(usual.permissions(), usual.group().getName());
            // Made anew, as some disks refuse to change permissions.
            Files.delete(out);
            Files.createDirectory(out, PosixFilePermissions.asFileAttribute(permissions));
        }
    }

    static void createFolders(Path folder) throws IOException {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (FileAlreadyExistsException e) {
            throw new NotDirectoryException(e.getFile());
        }
    }

    private static Audience audienceOf(Path input) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(input, PosixFileAttributeView.class);
        if (view == null || !Files.exists(input)) {
            return Audience.EVERYONE;
        }
        PosixFileAttributes attributes = view.readAttributes();
        String group = attributes.group().getName();
        if (attributes.isDirectory()) {
            return Audience.ofFolder(attributes.permissions(), group);
        }
        return attributes.isRegularFile() ? Audience.ofFile(attributes.permissions(), group) : Audience.EVERYONE;
    }
}
