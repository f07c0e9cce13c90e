package io.github.jlic.models.weights;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;

/** An immutable tensor on the Java heap: little-endian elements in row-major order. */
public record StoredTensor(Type type, List<Integer> shape, ByteBuffer bytes) {
    /** Element types, by their names in safetensors. */
    public enum Type {
        F32(Float.BYTES),
        F16(Short.BYTES),
        I16(Short.BYTES),
        I32(Integer.BYTES);

        private final int size;

        Type(int size) {
            this.size = size;
        }
    }

    /** Checks that the bytes fill the shape. */
    public StoredTensor {
        shape = List.copyOf(shape);
        bytes = bytes.slice();
        double size = type.size;
        for (int length : shape) {
            size *= length < 0 ? Double.NaN : length;
        }
        if (size != bytes.remaining()) {
            throw new IllegalArgumentException(bytes.remaining() + " bytes are no " + type + " tensor of " + shape);
        }
    }

    /** Copies floats. */
    public static StoredTensor of(float[] values, int... shape) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Float.BYTES).order(LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        return new StoredTensor(Type.F32, Arrays.stream(shape).boxed().toList(), bytes);
    }

    /** A tensor of floats in 16 bits each. */
    public StoredTensor halved() {
        ByteBuffer halves = ByteBuffer.allocate(count() * Short.BYTES).order(LITTLE_ENDIAN);
        for (float value : toFloats()) {
            halves.putShort(Float.floatToFloat16(value));
        }
        return new StoredTensor(Type.F16, shape, halves.flip());
    }

    /** Copies integers, into 16 bits each if they fit. */
    public static StoredTensor of(int[] values, int... shape) {
        Type type = Arrays.stream(values).allMatch(value -> value == (short) value) ? Type.I16 : Type.I32;
        ByteBuffer bytes = ByteBuffer.allocate(values.length * type.size).order(LITTLE_ENDIAN);
        for (int value : values) {
            if (type == Type.I16) {
                bytes.putShort((short) value);
            } else {
                bytes.putInt(value);
            }
        }
        return new StoredTensor(type, Arrays.stream(shape).boxed().toList(), bytes.flip());
    }

    @Override
    public ByteBuffer bytes() {
        return bytes.asReadOnlyBuffer().order(LITTLE_ENDIAN);
    }

    /** The shape as an array. */
    public int[] lengths() {
        return shape.stream().mapToInt(Integer::intValue).toArray();
    }

    /** The number of elements. */
    public int count() {
        return bytes.remaining() / type.size;
    }

    /** Whether it holds floats rather than integers. */
    public boolean isFloating() {
        return type == Type.F32 || type == Type.F16;
    }

    /** The values of a tensor of floats. */
    public FloatBuffer floats() {
        if (type == Type.F16) {
            short[] halves = new short[count()];
            bytes().asShortBuffer().get(halves);
            float[] values = new float[halves.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = Float.float16ToFloat(halves[i]);
            }
            return FloatBuffer.wrap(values);
        }
        if (type != Type.F32) {
            throw new WeightsException("a tensor holds integers where floats belong");
        }
        return bytes().asFloatBuffer();
    }

    /** A copy of a tensor of floats. */
    public float[] toFloats() {
        float[] values = new float[count()];
        floats().get(values);
        return values;
    }

    /** A copy of a tensor of integers. */
    public int[] toInts() {
        int[] values = new int[count()];
        switch (type) {
            case I32 -> bytes().asIntBuffer().get(values);
            case I16 -> {
                short[] shorts = new short[values.length];
                bytes().asShortBuffer().get(shorts);
                for (int i = 0; i < values.length; i++) {
                    values[i] = shorts[i];
                }
            }
            case F32, F16 -> throw new WeightsException("a tensor holds floats where integers belong");
        }
        return values;
    }
}
