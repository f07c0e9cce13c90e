package io.github.jlic.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jlic.models.layers.FixedPoint;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.Sha256;
import io.github.jlic.models.weights.StoredTensor;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Map;

/**
 * What a file names its model by: 32 bits of a SHA-256 of all that decoding depends on.
 *
 * @param value that of today's files
 * @param inVersionOne that of files of format version 1, which left the shape out
 */
public record ModelId(int value, int inVersionOne) {
    static ModelId of(Architecture architecture, Dimensions dimensions, Map<String, StoredTensor> sorted) {
        MessageDigest digest = Sha256.start();
        digest.update((architecture.name() + "\n").getBytes(UTF_8));
        sorted.forEach((name, tensor) -> {
            // Float weights that have integer counterparts play no part in decoding.
            if (!architecture.isEncoderOnly(name) && !sorted.containsKey(FixedPoint.PREFIX + name)) {
                digest.update((name + " " + tensor.type() + " " + tensor.shape() + "\n").getBytes(UTF_8));
                digest.update(tensor.bytes());
            }
        });
        byte[] ofTensors = digest.digest();
        digest.update(ofTensors);
        byte[] withShape = digest.digest(architecture.canonicalShape(dimensions).getBytes(UTF_8));
        return new ModelId(
                ByteBuffer.wrap(withShape).getInt(), ByteBuffer.wrap(ofTensors).getInt());
    }

    /** The id in a file of the given format version. */
    public int inVersion(int formatVersion) {
        return formatVersion == 1 ? inVersionOne : value;
    }
}
