package io.github.jlic.compressai.checkpoint;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.github.jlic.models.weights.WeightsException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.razorvine.pickle.Opcodes;
import net.razorvine.pickle.PickleUtils;
import net.razorvine.pickle.Unpickler;
import org.jspecify.annotations.Nullable;

/**
 * Reads a pickle as plain data. Every instruction that would look up, call or fill in a Python object is handled here
 * and never reaches the library: dictionaries and tensors are understood, and all else becomes an {@link Opaque}.
 */
final class DataUnpickler extends Unpickler {
    /** A class or function of this name, or what calling it would have made. */
    record Opaque(String name) {}

    private final ByteArrayInputStream bytes;
    private final Map<String, ElementType> storageTypes = new HashMap<>();

    DataUnpickler(ByteArrayInputStream bytes) {
        this.bytes = bytes;
    }

    /** Reads one pickle and stops behind it. */
    @Nullable
    Object next() throws IOException {
        return load(bytes);
    }

    /** The type of each storage that the pickles so far have named, by key. */
    Map<String, ElementType> storageTypes() {
        return storageTypes;
    }

    @Override
    protected Object dispatch(short opcode) throws IOException {
        switch (opcode) {
            case Opcodes.GLOBAL ->
                stack.add(new Opaque(PickleUtils.readline(input) + "." + PickleUtils.readline(input)));
            case Opcodes.STACK_GLOBAL -> {
                String name = (String) stack.pop();
                stack.add(new Opaque((String) stack.pop() + "." + name));
            }
            case Opcodes.REDUCE, Opcodes.NEWOBJ -> call();
            case Opcodes.NEWOBJ_EX -> {
                stack.pop();
                call();
            }
            case Opcodes.BUILD -> stack.pop();
            case Opcodes.SETITEM -> {
                Object value = stack.pop();
                put(Arrays.asList(stack.pop(), value));
            }
            case Opcodes.SETITEMS -> put(stack.pop_all_since_marker());
            case Opcodes.APPEND -> append(Collections.singletonList(stack.pop()));
            case Opcodes.APPENDS -> append(stack.pop_all_since_marker());
            case Opcodes.ADDITEMS -> stack.pop_all_since_marker();
            case Opcodes.FROZENSET -> {
                stack.pop_all_since_marker();
                stack.add(new Opaque("frozenset"));
            }
            case Opcodes.INST, Opcodes.OBJ, Opcodes.DICT, Opcodes.LONG, Opcodes.LONG4 ->
                throw new WeightsException(
                        "it holds the pickle instruction " + opcode + ", which PyTorch does not write");
            case Opcodes.BINSTRING, Opcodes.BINBYTES, Opcodes.BINUNICODE -> {
                requireAnnounced(Integer.BYTES);
                return super.dispatch(opcode);
            }
            case Opcodes.BINUNICODE8, Opcodes.BINBYTES8, Opcodes.BYTEARRAY8 -> {
                requireAnnounced(Long.BYTES);
                return super.dispatch(opcode);
            }
            default -> {
                return super.dispatch(opcode);
            }
        }
        return NO_RETURN_VALUE;
    }

    @Override
    protected Object persistentLoad(Object id) {
        if (!(id instanceof Object[] fields && "storage".equals(fields[0]))) {
            return new Opaque("a saved class");
        }
        TensorView.Storage storage =
                new TensorView.Storage((String) fields[2], ElementType.of(((Opaque) fields[1]).name()));
        storageTypes.put(storage.key(), storage.type());
        return storage;
    }

    private void call() {
        Object[] arguments = (Object[]) stack.pop();
        Opaque callee = (Opaque) stack.pop();
        stack.add(
                switch (callee.name()) {
                    case "collections.OrderedDict" -> new HashMap<String, Object>();
                    case "torch._utils._rebuild_parameter" -> arguments[0];
                    case "torch._utils._rebuild_tensor_v2" ->
                        new TensorView(
                                (TensorView.Storage) arguments[0],
                                size(arguments[1]),
                                sizes(arguments[2]),
                                sizes(arguments[3]));
                    default -> callee;
                });
    }

    /** Only text keys are kept: hashing a key that is a container can take for ever. */
    @SuppressWarnings("unchecked")
    private void put(List<Object> keysAndValues) {
        if (stack.peek() instanceof Map<?, ?> map) {
            for (int i = 0; i < keysAndValues.size(); i += 2) {
                if (keysAndValues.get(i) instanceof String key) {
                    ((Map<String, Object>) map).put(key, keysAndValues.get(i + 1));
                }
            }
        }
    }

    @SuppressWarnings("unchecked")
    private void append(List<Object> items) {
        if (stack.peek() instanceof List<?> list) {
            ((List<Object>) list).addAll(items);
        }
    }

    /** The library allocates whatever length a string announces. */
    private void requireAnnounced(int lengthBytes) throws IOException {
        bytes.mark(lengthBytes);
        byte[] field = Arrays.copyOf(bytes.readNBytes(lengthBytes), Long.BYTES);
        if (Long.compareUnsigned(ByteBuffer.wrap(field).order(LITTLE_ENDIAN).getLong(), bytes.available()) > 0) {
            throw new IOException("a string is longer than the file");
        }
        bytes.reset();
    }

    private static List<Integer> sizes(Object tuple) {
        return Arrays.stream((Object[]) tuple).map(DataUnpickler::size).toList();
    }

    private static int size(Object number) {
        long size = ((Number) number).longValue();
        if (size < 0 || size > Integer.MAX_VALUE) {
            throw new WeightsException("it is damaged or too large: a tensor has a size of " + size);
        }
        return (int) size;
    }
}
