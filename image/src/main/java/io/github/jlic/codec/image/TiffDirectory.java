package io.github.jlic.codec.image;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** A directory of TIFF tags, as in TIFF files, EXIF and MPO. Values stay bytes, so copying a tag cannot change it. */
final class TiffDirectory {
    static final int BYTE = 1;
    static final int SHORT = 3;
    static final int LONG = 4;
    static final int RATIONAL = 5;
    static final int UNDEFINED = 7;
    static final int DOUBLE = 12;
    static final int LONG8 = 16;
    static final int ENTRY_BYTES = 12;

    private static final int HEADER_BYTES = 8;

    sealed interface Field {}

    @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
    record Values(int type, byte[] bytes) implements Field {}

    record Nested(TiffDirectory directory) implements Field {}

    private final ByteOrder order;
    private final SortedMap<Integer, Field> fields = new TreeMap<>();

    TiffDirectory(ByteOrder order) {
        this.order = order;
    }

    /** The bytes of one value of a type, or 0 for an unknown type. */
    static int sizeOf(int type) {
        return switch (type) {
            case BYTE, 2, 6, UNDEFINED, 129 -> 1;
            case SHORT, 8 -> 2;
            case LONG, 9, 11, 13 -> 4;
            case RATIONAL, 10, DOUBLE, LONG8, 17, 18 -> 8;
            default -> 0;
        };
    }

    ByteOrder order() {
        return order;
    }

    Set<Integer> tags() {
        return Collections.unmodifiableSet(fields.keySet());
    }

    boolean has(int tag) {
        return fields.containsKey(tag);
    }

    /** A copy with the chosen tags. */
    TiffDirectory only(IntPredicate chosen) {
        TiffDirectory copy = new TiffDirectory(order);
        copy.fields.putAll(fields);
        copy.fields.keySet().removeIf(tag -> !chosen.test(tag));
        return copy;
    }

    Optional<TiffDirectory> nested(int tag) {
        return fields.get(tag) instanceof Nested(TiffDirectory inner) ? Optional.of(inner) : Optional.empty();
    }

    /** Empty if the tag is absent. */
    byte[] bytes(int tag) {
        return fields.get(tag) instanceof Values values ? values.bytes : new byte[0];
    }

    /** The values of a tag, whatever their type. Integers are taken as unsigned. */
    double[] reals(int tag) {
        if (!(fields.get(tag) instanceof Values(int type, byte[] bytes))) {
            return new double[0];
        }
        ByteBuffer in = ByteBuffer.wrap(bytes).order(order);
        double[] reals = new double[bytes.length / sizeOf(type)];
        Arrays.setAll(reals, _ -> switch (type) {
            case RATIONAL -> (double) unsigned(in, 4) / unsigned(in, 4);
            case DOUBLE -> in.getDouble();
            default -> (double) unsigned(in, sizeOf(type));
        });
        return reals;
    }

    long[] numbers(int tag) {
        return Arrays.stream(reals(tag)).mapToLong(value -> (long) value).toArray();
    }

    long number(int tag, long absent) {
        return Arrays.stream(numbers(tag)).findFirst().orElse(absent);
    }

    static long unsigned(ByteBuffer in, int size) {
        return switch (size) {
            case 1 -> Byte.toUnsignedLong(in.get());
            case 2 -> in.getChar();
            case 4 -> Integer.toUnsignedLong(in.getInt());
            default -> in.getLong();
        };
    }

    void put(int tag, Field field) {
        fields.put(tag, field);
    }

    /** Sets a tag of type {@link #SHORT}, {@link #LONG} or {@link #LONG8}, or {@link #RATIONAL} from pairs. */
    void putNumbers(int tag, int type, long... numbers) {
        int size = type == RATIONAL ? 4 : sizeOf(type);
        ByteBuffer out = ByteBuffer.allocate(size * numbers.length).order(order);
        for (long number : numbers) {
            switch (size) {
                case 2 -> out.putShort((short) number);
                case 4 -> out.putInt((int) number);
                default -> out.putLong(number);
            }
        }
        put(tag, new Values(type, out.array()));
    }

    void putReals(int tag, double... reals) {
        ByteBuffer out = ByteBuffer.allocate(Double.BYTES * reals.length).order(order);
        out.asDoubleBuffer().put(reals);
        put(tag, new Values(DOUBLE, out.array()));
    }

    /** Adds the values of another directory, in this one's byte order. */
    void putValuesOf(TiffDirectory other) {
        other.fields.forEach((tag, field) -> {
            if (field instanceof Values(int type, byte[] bytes)) {
                int flip = other.order.equals(order) ? 0 : (type == RATIONAL || type == 10 ? 4 : sizeOf(type)) - 1;
                byte[] ordered = new byte[bytes.length];
                for (int i = 0; i < bytes.length; i++) {
                    ordered[i] = bytes[i ^ flip];
                }
                put(tag, new Values(type, ordered));
            }
        });
    }

    /** A TIFF header and this directory, or no bytes if it has no tags. */
    byte[] serialise() {
        if (fields.isEmpty()) {
            return new byte[0];
        }
        byte[] body = serialiseAt(HEADER_BYTES);
        byte mark = (byte) (order.equals(ByteOrder.LITTLE_ENDIAN) ? 'I' : 'M');
        ByteBuffer block = ByteBuffer.allocate(HEADER_BYTES + body.length).order(order);
        block.put(mark).put(mark).putShort((short) 42).putInt(HEADER_BYTES);
        return block.put(body).array();
    }

    private byte[] serialiseAt(int start) {
        ByteBuffer table =
                ByteBuffer.allocate(2 + ENTRY_BYTES * fields.size() + 4).order(order);
        ByteArrayOutputStream tail = new ByteArrayOutputStream();
        table.putShort((short) fields.size());
        fields.forEach((tag, field) -> {
            int offset = start + table.capacity() + tail.size();
            table.putShort(tag.shortValue());
            switch (field) {
                case Nested(TiffDirectory inner) -> {
                    table.putShort((short) LONG).putInt(1).putInt(offset);
                    tail.writeBytes(inner.serialiseAt(offset));
                }
                case Values(int type, byte[] bytes) -> {
                    table.putShort((short) type).putInt(bytes.length / sizeOf(type));
                    if (bytes.length <= 4) {
                        table.put(Arrays.copyOf(bytes, 4));
                    } else {
                        table.putInt(offset);
                        tail.writeBytes(Arrays.copyOf(bytes, bytes.length + bytes.length % 2));
                    }
                }
            }
        });
        return Bytes.join(table.array(), tail.toByteArray());
    }
}
