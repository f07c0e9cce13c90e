package io.github.jlic.compressai.zoo;

import io.github.jlic.models.ModelException;
import io.github.jlic.models.weights.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;

/**
 * Where the zoo's models come from and where they are kept. Only {@link #pull} uses the network.
 *
 * @param server the address of the folder that holds them
 */
public record Zoo(String server, Path cache) {
    /** Is told how a download is going. */
    @FunctionalInterface
    public interface Progress {
        /** The total is -1 if the server does not say. */
        void update(long bytes, long total);
    }

    private static final String SERVER = "https://compressai.s3.amazonaws.com/models/v1";
    private static final int TIMEOUT_MILLIS = 30_000;
    private static final long MAX_BYTES = 1L << 30;

    /** CompressAI's server or the mirror in {@code JLIC_ZOO}, and {@code jlic/models} in the user's cache folder. */
    public static Zoo standard() {
        String home = setting("XDG_CACHE_HOME")
                .orElse(Path.of(System.getProperty("user.home"), ".cache").toString());
        return new Zoo(setting("JLIC_ZOO").orElse(SERVER), Path.of(home, "jlic", "models"));
    }

    private static Optional<String> setting(String variable) {
        return Optional.ofNullable(System.getenv(variable)).filter(value -> !value.isEmpty());
    }

    /** Whether a model is in the cache. */
    public boolean has(ZooModel model) {
        return Files.isRegularFile(place(model));
    }

    /** The checkpoint of a model that is in the cache and intact. */
    public Path pulled(ZooModel model) throws ModelException {
        if (!isIntact(model)) {
            throw new ModelException("model " + model.name() + (has(model) ? " is damaged" : " has not been downloaded")
                    + "; `jlic models pull " + model.name() + "` fetches it");
        }
        return place(model);
    }

    /** Downloads a model, unless the cache has it intact, and returns its checkpoint. A failure leaves nothing behind. */
    public Path pull(ZooModel model, Progress progress) throws ModelException {
        if (isIntact(model)) {
            return place(model);
        }
        String address = server + (server.endsWith("/") ? "" : "/") + model.file();
        try {
            Path partial = Files.createTempFile(Files.createDirectories(cache), model.file(), ".part");
            partial.toFile().deleteOnExit();
            try {
                download(URI.create(address), partial, progress);
                if (!matches(model, partial)) {
                    throw new IOException("its SHA-256 does not start with " + model.hashPrefix());
                }
                return Files.move(partial, place(model), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new ModelException("cannot download " + address + ": " + reason(e), e);
        }
    }

    private String reason(Exception e) {
        if (e instanceof FileSystemException) {
            return "cannot write to " + cache;
        }
        return e instanceof UnknownHostException ? "the host cannot be found" : String.valueOf(e.getMessage());
    }

    private static void download(URI address, Path target, Progress progress) throws IOException {
        if (!(address.toURL().openConnection() instanceof HttpURLConnection connection)) {
            throw new IOException("it is no HTTP address");
        }
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        try (OutputStream out = Files.newOutputStream(target)) {
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw new IOException("the server answers with status " + connection.getResponseCode());
            }
            long total = connection.getContentLengthLong();
            InputStream in = connection.getInputStream();
            byte[] buffer = new byte[1 << 16];
            long done = 0;
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                done += count;
                if (Math.max(done, total) > MAX_BYTES) {
                    throw new IOException("it is larger than 1 GiB");
                }
                out.write(buffer, 0, count);
                progress.update(done, total);
            }
            if (done < total) {
                throw new IOException("the connection ended after " + done + " of " + total + " bytes");
            }
        } finally {
            connection.disconnect();
        }
    }

    private boolean isIntact(ZooModel model) throws ModelException {
        try {
            return has(model) && matches(model, place(model));
        } catch (IOException e) {
            throw new ModelException("cannot read " + place(model), e);
        }
    }

    private static boolean matches(ZooModel model, Path file) throws IOException {
        MessageDigest digest = Sha256.start();
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return HexFormat.of().formatHex(digest.digest()).startsWith(model.hashPrefix());
    }

    private Path place(ZooModel model) {
        return cache.resolve(model.file());
    }
}
