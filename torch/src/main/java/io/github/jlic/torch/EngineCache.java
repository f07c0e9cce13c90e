package io.github.jlic.torch;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import ai.djl.util.Platform;
import ai.djl.util.Utils;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Unpacks the engine's libraries into a folder that only this user can write to, and mends what is damaged there. */
final class EngineCache {
    /** An unpacked file is given this time, so that any later write shows. */
    private static final FileTime UNTOUCHED = FileTime.fromMillis(1_000_000_000_000L);

    private EngineCache() {}

    /** The folder of whole libraries. */
    static Path unpacked(Platform platform) {
        String build = platform.getFlavor() + "/" + platform.getClassifier() + "/";
        Map<String, String> resources = new HashMap<>();
        for (String library : platform.getLibraries()) {
            resources.put(library, "pytorch/" + build + library);
        }
        resources.put(
                platform.getApiVersion() + "-" + LibraryLoader.BINDING,
                "jnilib/" + platform.getClassifier() + "/" + platform.getFlavor() + "/" + LibraryLoader.BINDING);
        // DJL's own name for it, so that an application with DJL has one copy.
        Path name =
                Path.of("pytorch", platform.getVersion() + "-" + platform.getFlavor() + "-" + platform.getClassifier());
        try {
            try {
                return fill(usualRoot().resolve(name), resources);
            } catch (FileSystemException cannotBeUsed) {
                return fill(privateTemporaryFolder().resolve(name), resources);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path usualRoot() throws NoSuchFileException {
        for (String setting : List.of("ENGINE_CACHE_DIR", "DJL_CACHE_DIR")) {
            String chosen = Utils.getEnvOrSystemProperty(setting, "");
            if (!chosen.isEmpty()) {
                return Path.of(chosen);
            }
        }
        Path home = Path.of(System.getProperty("user.home"));
        if (!home.isAbsolute() || !Files.isDirectory(home)) {
            throw new NoSuchFileException(home.toString());
        }
        return home.resolve(".djl.ai");
    }

    /** Each user has one. If someone else has taken its name, a new one stands in. */
    private static Path privateTemporaryFolder() throws IOException {
        Path fresh = Files.createTempDirectory("jlic");
        Path lasting = fresh.resolveSibling(
                "jlic-engine-" + Files.getOwner(fresh).getName().replaceAll("\\W", "_"));
        try {
            return Files.move(fresh, lasting);
        } catch (FileAlreadyExistsException _) {
            if (!isAsPrivateAs(lasting, fresh)) {
                return fresh;
            }
            Files.delete(fresh);
            return lasting;
        }
    }

    private static boolean isAsPrivateAs(Path folder, Path model) throws IOException {
        boolean posix = folder.getFileSystem().supportedFileAttributeViews().contains("posix");
        return Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                && Files.getOwner(folder).equals(Files.getOwner(model))
                && (!posix || Files.getPosixFilePermissions(folder).equals(Files.getPosixFilePermissions(model)));
    }

    private static Path fill(Path folder, Map<String, String> resources) throws IOException {
        for (Map.Entry<String, String> library : resources.entrySet()) {
            URL resource = EngineCache.class.getClassLoader().getResource(library.getValue());
            if (resource == null) {
                throw new IOException(library.getValue() + " is not on the class path");
            }
            Path file = folder.resolve(library.getKey());
            if (!isWhole(file, resource)) {
                unpack(resource, file, Files.createDirectories(folder));
            }
        }
        return folder;
    }

    private static boolean isWhole(Path file, URL resource) throws IOException {
        return Files.isReadable(file)
                && Files.getLastModifiedTime(file).equals(UNTOUCHED)
                && Files.size(file) == resource.openConnection().getContentLengthLong();
    }

    /** Through one fixed name under a lock, so that killed runs leave one partial file at most, until the next run. */
    private static void unpack(URL resource, Path file, Path folder) throws IOException {
        Path partial = folder.resolve("partial");
        try (FileChannel channel = FileChannel.open(folder.resolve("lock"), CREATE, WRITE);
                var _ = channel.lock();
                InputStream in = resource.openStream()) {
            if (isWhole(file, resource)) {
                return;
            }
            partial.toFile().deleteOnExit();
            try {
                Files.copy(in, partial, StandardCopyOption.REPLACE_EXISTING);
                Files.move(Files.setLastModifiedTime(partial, UNTOUCHED), file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        }
    }
}
