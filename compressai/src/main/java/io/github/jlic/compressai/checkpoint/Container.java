package io.github.jlic.compressai.checkpoint;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.jlic.models.weights.WeightsException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.jspecify.annotations.Nullable;

/**
 * What {@code torch.save} wrote, in either of its two layouts.
 *
 * @param saved the object, as {@link DataUnpickler} sees it
 * @param storages the little-endian bytes of a storage, by its key
 */
record Container(@Nullable Object saved, Function<String, ByteBuffer> storages) {
    /** The limit on what a checkpoint unpacks to. */
    static final int MAX_BYTES = 1 << 30;

    private static final byte[] ZIP_MAGIC = {'P', 'K', 3, 4};

    /** The pickled magic number of the layout before PyTorch 1.6. What precedes it depends on the protocol. */
    private static final String LEGACY_MAGIC = "8a0a6cfc9c46f9206aa85019";

    private static final int LEGACY_MAGIC_END = 24;
    private static final String PICKLE = "data.pkl";
    private static final int MAX_PICKLE_BYTES = 16 << 20;

    static boolean recognises(byte[] file) {
        return isZip(file)
                || HexFormat.of()
                        .formatHex(file, 0, Math.min(file.length, LEGACY_MAGIC_END))
                        .contains(LEGACY_MAGIC);
    }

    static Container read(byte[] file) throws IOException {
        return isZip(file) ? zip(file) : legacy(file);
    }

    private static boolean isZip(byte[] file) {
        return Arrays.equals(Arrays.copyOf(file, ZIP_MAGIC.length), ZIP_MAGIC);
    }

    /** Five pickles (magic, version, system, object, keys), then for each key a count and that many elements. */
    private static Container legacy(byte[] file) throws IOException {
        ByteArrayInputStream in = new ByteArrayInputStream(file, 0, MAX_PICKLE_BYTES);
        int window = in.available();
        DataUnpickler pickles = new DataUnpickler(in);
        for (int header = 0; header < 3; header++) {
            pickles.next();
        }
        Object saved = pickles.next();
        List<?> keys = (List<?>) requireNonNull(pickles.next());
        ByteBuffer data = ByteBuffer.wrap(file).order(LITTLE_ENDIAN).position(window - in.available());
        Map<String, ByteBuffer> storages = new HashMap<>();
        for (Object key : keys) {
            int size = requireNonNull(pickles.storageTypes().get((String) key)).size;
            int length = Math.toIntExact(Math.multiplyExact(data.getLong(), size));
            storages.put((String) key, data.slice(data.position(), length).order(LITTLE_ENDIAN));
            data.position(data.position() + length);
        }
        return new Container(saved, key -> requireNonNull(storages.get(key)));
    }

    /** The archive lies in memory, so it needs no closing. */
    private static Container zip(byte[] file) throws IOException {
        ZipFile zip = ZipFile.builder()
                .setSeekableByteChannel(new SeekableInMemoryByteChannel(file))
                .get();
        List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
        if (entries.stream().mapToDouble(ZipArchiveEntry::getSize).sum() > MAX_BYTES) {
            throw new WeightsException("it unpacks to more than 1 GiB");
        }
        ZipArchiveEntry pickle = entries.stream()
                .filter(entry -> entry.getName().endsWith("/" + PICKLE))
                .findFirst()
                .orElseThrow(() -> new WeightsException("it is a zip archive, but not a PyTorch checkpoint"));
        if (pickle.getSize() > MAX_PICKLE_BYTES) {
            throw new WeightsException("it holds more than 16 MiB of Python objects besides its tensors");
        }
        String folder = pickle.getName().substring(0, pickle.getName().length() - PICKLE.length());
        if (zip.getEntry(folder + "byteorder") != null
                && new String(unpack(zip, folder + "byteorder"), UTF_8).equals("big")) {
            throw new WeightsException("it was saved on a big-endian machine");
        }
        Object saved = new DataUnpickler(new ByteArrayInputStream(unpack(zip, pickle.getName()))).next();
        Map<String, byte[]> unpacked = new HashMap<>();
        return new Container(
                saved,
                key -> ByteBuffer.wrap(unpacked.computeIfAbsent(folder + "data/" + key, name -> unpack(zip, name)))
                        .order(LITTLE_ENDIAN));
    }

    private static byte[] unpack(ZipFile zip, String name) {
        ZipArchiveEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new WeightsException("it is damaged: " + name + " is missing");
        }
        try (InputStream in = zip.getInputStream(entry)) {
            byte[] bytes = in.readNBytes((int) entry.getSize());
            CRC32 crc = new CRC32();
            crc.update(bytes);
            // PyTorch can be told to leave its checksums zero.
            if (entry.getCrc() != 0 && entry.getCrc() != crc.getValue()) {
                throw new WeightsException("it is damaged: the checksum of " + name + " is wrong");
            }
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
