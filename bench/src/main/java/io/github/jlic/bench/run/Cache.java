package io.github.jlic.bench.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.file.PathUtils;

/** The folder that keeps finished measurements, a line of JSON each, and their crops. Thread-safe. */
final class Cache implements Closeable {
    private final Path crops;
    private final Path scratch;
    private final FileChannel log;
    private final Map<String, Measurement> known = new ConcurrentHashMap<>();

    Cache(Path folder) throws IOException {
        crops = Files.createDirectories(folder.resolve("crops"));
        scratch = Files.createDirectories(folder.resolve("scratch"));
        log = FileChannel.open(folder.resolve("measurements.jsonl"), CREATE, READ, WRITE);
        try {
            if (log.tryLock() == null) {
                throw new IOException(folder + " is in use by another run");
            }
            PathUtils.cleanDirectory(scratch);
            var lines = new BufferedReader(new InputStreamReader(Channels.newInputStream(log), UTF_8));
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                MeasurementLine.parse(line).ifPresent(read -> known.put(read.key(), read.measurement()));
            }
        } catch (IOException e) {
            log.close();
            throw e;
        }
    }

    Optional<Measurement> get(String key) {
        return Optional.ofNullable(known.get(key));
    }

    /** Keeps a measurement, unless there is one. Returns the one that counts. */
    synchronized Measurement put(String key, Measurement measured) throws IOException {
        Measurement earlier = known.putIfAbsent(key, measured);
        if (earlier != null) {
            return earlier;
        }
        // The line break comes first, to end a line that an interrupted run left unfinished.
        ByteBuffer bytes = UTF_8.encode("\n" + MeasurementLine.format(key, measured));
        while (bytes.hasRemaining()) {
            log.write(bytes);
        }
        return measured;
    }

    /** Where the crop with this key is or will be. */
    Path crop(String key) {
        return crops.resolve(key + ".png");
    }

    /** For files that last no longer than the run. */
    Path scratch() {
        return scratch;
    }

    @Override
    public void close() throws IOException {
        try (log) {
            PathUtils.deleteDirectory(scratch);
        }
    }
}
