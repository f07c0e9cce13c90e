package io.github.jlic.codec.compressai;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A file of CompressAI's {@code examples/codec.py}. Parsing one loads no engine.
 *
 * @param model the number of its architecture
 * @param codedWidth the columns of the maps in its last stream
 * @param codedHeight and their rows
 */
public record CompressAiFile(
        int model, Label label, int width, int height, int codedWidth, int codedHeight, List<byte[]> streams) {
    /** How many bytes {@link #recognises} looks at. */
    public static final int HEADER_BYTES = 23;

    /** By number. Before release 1.2.2 the second was missing, so the later ones had a number less. */
    static final List<String> ARCHITECTURES = List.of(
            "bmshj2018-factorized",
            "bmshj2018-factorized-relu",
            "bmshj2018-hyperprior",
            "mbt2018-mean",
            "mbt2018",
            "cheng2020-anchor",
            "cheng2020-attn");

    private static final int RELU = 1;
    private static final int DEPTH = 8;
    private static final int DEPTH_AT = 10;
    private static final int COUNT_AT = 19;

    /** Whether a file that starts so can be one. There is no magic number, but most of a header has few values. */
    public static boolean recognises(byte[] start) {
        if (start.length < HEADER_BYTES) {
            return false;
        }
        int count = ByteBuffer.wrap(start).getInt(COUNT_AT);
        return Byte.toUnsignedInt(start[0]) < ARCHITECTURES.size()
                && Label.unpack(Byte.toUnsignedInt(start[1])).isPresent()
                && start[DEPTH_AT] == DEPTH
                && (count == 1 || count == 2);
    }

    /** Parses a whole file. */
    public static CompressAiFile parse(byte[] file) throws CompressAiException {
        if (!recognises(file)) {
            throw new CompressAiException("it is not a CompressAI file");
        }
        ByteBuffer in = ByteBuffer.wrap(file);
        int model = in.get();
        Label label = Label.unpack(in.get()).orElseThrow();
        int height = in.getInt();
        int width = in.getInt();
        int codedHeight = in.position(DEPTH_AT + 1).getInt();
        int codedWidth = in.getInt();
        List<byte[]> streams = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            int length = in.remaining() < Integer.BYTES ? -1 : in.getInt();
            if (length < 0 || length > in.remaining()) {
                throw new CompressAiException("the CompressAI file is cut short");
            }
            byte[] stream = new byte[length];
            in.get(stream);
            streams.add(stream);
        }
        if (in.hasRemaining()) {
            throw new CompressAiException("the CompressAI file has " + in.remaining() + " bytes after its end");
        }
        return new CompressAiFile(model, label, width, height, codedWidth, codedHeight, List.copyOf(streams));
    }

    /** The zoo's model that CompressAI would decode it with. Its zoo answers for the ReLU model with the other. */
    public String zooModel() {
        int number = model != RELU ? model : streams.size() == 1 ? 0 : RELU + 1;
        return ARCHITECTURES.get(number) + "-" + label;
    }

    /** Whether some release of CompressAI gives this file's number to an architecture. */
    boolean canBeOf(String architecture) {
        int number = ARCHITECTURES.indexOf(architecture);
        boolean numbered = model == number || (number > RELU && model == number - 1) || (number == 0 && model == RELU);
        return numbered && streams.size() == (number > RELU ? 2 : 1);
    }

    /** The bytes of the file. */
    public byte[] toBytes() {
        ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES
                + streams.stream()
                        .mapToInt(stream -> Integer.BYTES + stream.length)
                        .sum());
        out.put((byte) model)
                .put((byte) label.pack())
                .putInt(height)
                .putInt(width)
                .put((byte) DEPTH);
        out.putInt(codedHeight).putInt(codedWidth).putInt(streams.size());
        streams.forEach(stream -> out.putInt(stream.length).put(stream));
        return out.array();
    }
}
