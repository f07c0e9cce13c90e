package io.github.jlic.train;

import io.github.jlic.codec.image.Picture;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.TreeMap;
import java.util.zip.CRC32C;

/** Checksums of what a run began with, by which a resumed one knows that it has the same. */
record Origin(long weights, long heldOut) {
    static Origin of(Start start, List<Picture> heldOut) {
        return new Origin(checksum(start), checksum(heldOut));
    }

    boolean startedFrom(Start start) {
        return weights == checksum(start);
    }

    boolean validatedOn(List<Picture> pictures) {
        return heldOut == checksum(pictures);
    }

    private static long checksum(Start start) {
        var checksum = new CRC32C();
        new TreeMap<>(start.trained()).values().forEach(tensor -> checksum.update(tensor.bytes()));
        return checksum.getValue();
    }

    /** A sum, as their order does not matter. */
    private static long checksum(List<Picture> pictures) {
        return pictures.stream().mapToLong(Origin::checksum).sum();
    }

    private static long checksum(Picture picture) {
        int[] samples = picture.read(0, 0, picture.width(), picture.height());
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * samples.length);
        bytes.asIntBuffer().put(samples);
        var checksum = new CRC32C();
        checksum.update(bytes);
        return checksum.getValue();
    }
}
