package io.github.jlic.codec.lossless;

/** Numbers up to 256 colours in the order in which they are added. */
final class ColourIndex {
    static final int CAPACITY = 256;
    static final int ABSENT = -1;

    private static final int SLOT_BITS = 10;

    private final long[] colours = new long[CAPACITY];

    /** An open hash table of numbers plus one. */
    private final short[] slots = new short[1 << SLOT_BITS];

    private int size;

    int size() {
        return size;
    }

    long colour(int index) {
        return colours[index];
    }

    int indexOf(long colour) {
        return slots[slot(colour)] - 1;
    }

    /** Returns the number of a colour, which is added if it is new, or {@link #ABSENT} if there is no room for it. */
    int add(long colour) {
        int slot = slot(colour);
        if (slots[slot] == 0 && size < CAPACITY) {
            colours[size++] = colour;
            slots[slot] = (short) size;
        }
        return slots[slot] - 1;
    }

    private int slot(long colour) {
        int slot = (int) ((colour * RepeatModel.MIX) >>> (Long.SIZE - SLOT_BITS));
        while (slots[slot] != 0 && colours[slots[slot] - 1] != colour) {
            slot = (slot + 1) % slots.length;
        }
        return slot;
    }
}
