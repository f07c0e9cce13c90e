package io.github.jlic.models.weights;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The contents of a safetensors file: named tensors and text metadata, both sorted by name. */
public record Safetensors(Map<String, StoredTensor> tensors, Map<String, String> metadata) {
    private static final String METADATA = "__metadata__";

    /** Copies the maps. */
    public Safetensors {
        tensors = Collections.unmodifiableMap(new TreeMap<>(tensors));
        metadata = Collections.unmodifiableMap(new TreeMap<>(metadata));
    }

    /** Whether a file that starts with these bytes can be safetensors. */
    public static boolean recognises(ByteBuffer start) {
        return start.limit() > Long.BYTES && start.get(Long.BYTES) == '{';
    }

    /**
     * Parses a file. The tensors are views of {@code file}.
     *
     * @throws WeightsException if it is no whole safetensors file
     */
    public static Safetensors parse(byte[] file) {
        return parse(ByteBuffer.wrap(file));
    }

    /** The same for a file that may lie outside the heap. */
    public static Safetensors parse(ByteBuffer file) {
        if (!recognises(file)) {
            throw new WeightsException("it is not a safetensors file");
        }
        ByteBuffer bytes = file.duplicate().order(LITTLE_ENDIAN);
        long headerLength = bytes.getLong();
        if (headerLength < 0 || headerLength > bytes.remaining()) {
            throw new WeightsException("it is cut short");
        }
        ByteBuffer data = bytes.position(Long.BYTES + (int) headerLength).slice();
        Map<String, StoredTensor> tensors = new TreeMap<>();
        Map<String, String> metadata = new TreeMap<>();
        try (JsonReader json = new JsonReader(new StringReader(
                UTF_8.decode(file.slice(Long.BYTES, (int) headerLength)).toString()))) {
            for (json.beginObject(); json.hasNext(); ) {
                String name = json.nextName();
                json.beginObject();
                if (name.equals(METADATA)) {
                    while (json.hasNext()) {
                        metadata.put(json.nextName(), json.nextString());
                    }
                } else {
                    tensors.put(name, readTensor(name, json, data));
                }
                json.endObject();
            }
        } catch (IOException | IllegalStateException | IllegalArgumentException e) {
            throw new WeightsException("its header is damaged");
        }
        return new Safetensors(tensors, metadata);
    }

    private static StoredTensor readTensor(String name, JsonReader json, ByteBuffer data) throws IOException {
        String type = "";
        List<Integer> shape = List.of();
        List<Integer> range = List.of();
        while (json.hasNext()) {
            switch (json.nextName()) {
                case "dtype" -> type = json.nextString();
                case "shape" -> shape = readInts(json);
                case "data_offsets" -> range = readInts(json);
                default -> json.skipValue();
            }
        }
        if (range.size() != 2 || range.get(0) < 0 || range.get(0) > range.get(1)) {
            throw new IOException("bad offsets");
        }
        if (range.get(1) > data.limit()) {
            throw new WeightsException("it is cut short");
        }
        for (StoredTensor.Type known : StoredTensor.Type.values()) {
            if (known.name().equals(type)) {
                return new StoredTensor(known, shape, data.slice(range.get(0), range.get(1) - range.get(0)));
            }
        }
        throw new WeightsException("tensor " + name + " has the unsupported type " + type);
    }

    private static List<Integer> readInts(JsonReader json) throws IOException {
        List<Integer> values = new ArrayList<>();
        for (json.beginArray(); json.hasNext(); ) {
            values.add(json.nextInt());
        }
        json.endArray();
        return values;
    }

    /** Writes the file, leaving the stream open. */
    public void writeTo(OutputStream out) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonWriter json = new JsonWriter(text)) {
            json.beginObject().name(METADATA).beginObject();
            for (Map.Entry<String, String> entry : metadata.entrySet()) {
                json.name(entry.getKey()).value(entry.getValue());
            }
            json.endObject();
            long offset = 0;
            for (Map.Entry<String, StoredTensor> entry : tensors.entrySet()) {
                StoredTensor tensor = entry.getValue();
                json.name(entry.getKey()).beginObject();
                json.name("dtype").value(tensor.type().name());
                json.name("shape").jsonValue(tensor.shape().toString());
                json.name("data_offsets").beginArray().value(offset);
                offset += tensor.bytes().remaining();
                json.value(offset).endArray().endObject();
            }
            json.endObject();
        }
        byte[] header = text.toString().getBytes(UTF_8);
        WritableByteChannel channel = Channels.newChannel(out);
        channel.write(ByteBuffer.allocate(Long.BYTES).order(LITTLE_ENDIAN).putLong(0, header.length));
        out.write(header);
        for (StoredTensor tensor : tensors.values()) {
            channel.write(tensor.bytes());
        }
    }
}
