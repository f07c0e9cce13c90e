package io.github.jlic.codec.image;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import io.github.jlic.codec.image.TiffDirectory.Nested;
import io.github.jlic.codec.image.TiffDirectory.Values;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;

/** Reads the directories of a TIFF or BigTIFF structure. A tag that cannot be read costs only itself. */
final class TiffParser {
    private static final Set<Integer> POINTERS = Set.of(TIFF.TAG_EXIF_IFD, TIFF.TAG_GPS_IFD, TIFF.TAG_INTEROP_IFD);
    private static final int MAX_DEPTH = 2;
    private static final int MAX_ENTRIES = 0xFFFF;

    /** Where directories lie, and whether the last points to one that is not there. */
    record Chain(List<Long> offsets, boolean broken) {}

    /**
     * A directory, and the tags that it lacks.
     *
     * @param unwanted those not asked for
     * @param unreadable those that point outside the file or are too large
     */
    record Parsed(TiffDirectory directory, SortedSet<Integer> unwanted, SortedSet<Integer> unreadable) {}

    private final Source source;
    private final ByteOrder order;
    private final int offsetBytes;
    private final int countBytes;
    private final int entryBytes;

    TiffParser(Source source) throws IOException {
        this.source = source;
        order = source.text(0, 1).equals("I") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        boolean big = number(2, 2) == 43;
        offsetBytes = big ? 8 : 4;
        countBytes = big ? 8 : 2;
        entryBytes = 4 + 2 * offsetBytes;
    }

    /** The first directory of a block, which is empty if the block makes no sense. */
    static TiffDirectory firstDirectory(byte[] block) {
        try {
            TiffParser parser = new TiffParser(Source.of(block));
            return parser.parse(parser.firstOffset(), _ -> true).directory();
        } catch (IOException _) {
            return new TiffDirectory(ByteOrder.BIG_ENDIAN);
        }
    }

    /** The directories of the main chain, up to the first that is not in the file. */
    Chain chain() throws IOException {
        Set<Long> offsets = new LinkedHashSet<>();
        // Directories that overlap would make a small file slow to read.
        long room = source.length();
        try {
            for (long at = firstOffset(); at != 0 && !offsets.contains(at); ) {
                long size = countBytes + entries(at) * entryBytes;
                source.require(at, size);
                room -= size;
                if (room < 0) {
                    throw ImageKind.TIFF.damaged("its directories overlap");
                }
                offsets.add(at);
                ImageKind.TIFF.requireFew(offsets.size());
                // Some writers end the file without the last link.
                at = at + size == source.length() ? 0 : number(at + size, offsetBytes);
            }
        } catch (EOFException _) {
            return new Chain(List.copyOf(offsets), true);
        }
        return new Chain(List.copyOf(offsets), false);
    }

    Parsed parse(long offset, IntPredicate wanted) throws IOException {
        Walk walk = new Walk();
        return new Parsed(walk.directory(offset, wanted, 0), walk.unwanted, walk.unreadable);
    }

    private long firstOffset() throws IOException {
        return number(offsetBytes, offsetBytes);
    }

    private long entries(long directory) throws IOException {
        long count = number(directory, countBytes);
        if (count < 0 || count > MAX_ENTRIES) {
            throw new EOFException();
        }
        return count;
    }

    private long number(long position, int size) throws IOException {
        return TiffDirectory.unsigned(source.buffer(position, size).order(order), size);
    }

    private final class Walk {
        final SortedSet<Integer> unwanted = new TreeSet<>();
        final SortedSet<Integer> unreadable = new TreeSet<>();

        /** Tags may share their bytes, so a small file could otherwise fill the heap. */
        long allowance = Math.min(2 * source.length(), Findings.MAX_BYTES);

        TiffDirectory directory(long offset, IntPredicate wanted, int depth) throws IOException {
            ByteBuffer table = ByteBuffer.wrap(take(offset + countBytes, entries(offset) * entryBytes))
                    .order(order);
            TiffDirectory directory = new TiffDirectory(order);
            for (int at = 0; at < table.limit(); at += entryBytes) {
                int tag = table.getChar(at);
                if (!wanted.test(tag)) {
                    unwanted.add(tag);
                } else if (!directory.has(tag)) {
                    try {
                        directory.put(tag, field(tag, table.position(at + 2), depth));
                    } catch (EOFException _) {
                        unreadable.add(tag);
                    }
                }
            }
            return directory;
        }

        private TiffDirectory.Field field(int tag, ByteBuffer entry, int depth) throws IOException {
            int type = entry.getChar();
            long count = TiffDirectory.unsigned(entry, offsetBytes);
            long size = count * TiffDirectory.sizeOf(type);
            boolean pointer = POINTERS.contains(tag);
            if (TiffDirectory.sizeOf(type) == 0 || count >>> 32 != 0 || (pointer && depth == MAX_DEPTH)) {
                throw new EOFException();
            } else if (pointer) {
                int width = Math.min(offsetBytes, Math.max(4, TiffDirectory.sizeOf(type)));
                return new Nested(directory(TiffDirectory.unsigned(entry, width), _ -> true, depth + 1));
            } else if (size > offsetBytes) {
                return new Values(type, take(TiffDirectory.unsigned(entry, offsetBytes), size));
            }
            byte[] inline = new byte[(int) size];
            entry.get(inline);
            return new Values(type, inline);
        }

        private byte[] take(long position, long count) throws IOException {
            source.require(position, count);
            if (count > allowance) {
                throw new EOFException();
            }
            allowance -= count;
            return source.bytes(position, count);
        }
    }
}
