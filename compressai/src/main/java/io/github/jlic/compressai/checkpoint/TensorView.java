package io.github.jlic.compressai.checkpoint;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import java.nio.ByteBuffer;
import java.util.List;

/** A tensor as a pickle describes it: a strided view of a storage whose bytes lie elsewhere in the file. */
record TensorView(Storage storage, int offset, List<Integer> shape, List<Integer> strides) {
    /** A run of elements, found by its key. */
    record Storage(String key, ElementType type) {}

    TensorView {
        if (shape.size() != strides.size()) {
            throw new IllegalArgumentException("need one stride for each axis");
        }
    }

    /** The number of elements, which a damaged shape cannot make overflow. */
    double count() {
        return shape.stream().mapToDouble(length -> length).reduce(1, (a, b) -> a * b);
    }

    /** Copies the elements out of the storage's bytes, in row-major order. */
    StoredTensor copy(String name, ByteBuffer elements) {
        ElementType type = storage.type();
        int[] lengths = shape.stream().mapToInt(Integer::intValue).toArray();
        int[] steps = strides.stream().mapToInt(Integer::intValue).toArray();
        double last = offset;
        for (int axis = 0; axis < lengths.length; axis++) {
            last += (lengths[axis] - 1.0) * steps[axis];
        }
        if ((last + 1) * type.size > elements.limit()) {
            throw new WeightsException("it is damaged: tensor " + name + " reaches beyond its data");
        }
        ByteBuffer copy = ByteBuffer.allocate((int) (count() * Integer.BYTES)).order(LITTLE_ENDIAN);
        int[] position = new int[lengths.length];
        for (int index = offset; copy.hasRemaining(); ) {
            copy.putInt(type.bits(elements, index));
            for (int axis = lengths.length - 1; axis >= 0; axis--) {
                index += steps[axis];
                if (++position[axis] < lengths[axis]) {
                    break;
                }
                index -= steps[axis] * lengths[axis];
                position[axis] = 0;
            }
        }
        return new StoredTensor(type.stored(), shape, copy.flip());
    }
}
