package io.github.jlic.compressai.checkpoint;

import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import java.nio.ByteBuffer;

/** The kinds of PyTorch storage. */
enum ElementType {
    FLOAT("FloatStorage", 4),
    HALF("HalfStorage", 2),
    BFLOAT16("BFloat16Storage", 2),
    DOUBLE("DoubleStorage", 8),
    LONG("LongStorage", 8),
    INT("IntStorage", 4),
    SHORT("ShortStorage", 2),
    CHAR("CharStorage", 1),
    BYTE("ByteStorage", 1),
    BOOL("BoolStorage", 1);

    private final String storage;
    final int size;

    ElementType(String storage, int size) {
        this.storage = storage;
        this.size = size;
    }

    /** The type of a storage class, such as {@code torch.FloatStorage}. */
    static ElementType of(String className) {
        for (ElementType type : values()) {
            if (className.startsWith("torch.") && className.endsWith("." + type.storage)) {
                return type;
            }
        }
        throw new WeightsException("it holds tensors of the unsupported type " + className);
    }

    /** What its elements are kept as. */
    StoredTensor.Type stored() {
        return switch (this) {
            case FLOAT, HALF, BFLOAT16, DOUBLE -> StoredTensor.Type.F32;
            default -> StoredTensor.Type.I32;
        };
    }

    /** The 32 bits of an element as it is kept. */
    int bits(ByteBuffer elements, int index) {
        int at = index * size;
        return switch (this) {
            case FLOAT, INT -> elements.getInt(at);
            case HALF -> Float.floatToRawIntBits(Float.float16ToFloat(elements.getShort(at)));
            case BFLOAT16 -> elements.getShort(at) << Short.SIZE;
            case DOUBLE -> Float.floatToRawIntBits((float) elements.getDouble(at));
            case LONG -> (int) elements.getLong(at);
            case SHORT -> elements.getShort(at);
            case CHAR -> elements.get(at);
            case BYTE, BOOL -> Byte.toUnsignedInt(elements.get(at));
        };
    }
}
