package io.github.jlic.codec.lossless;

/** Numbers colours in the order in which they are added. */
public final class ColourIndex {
    /** The most colours that a tile's palette holds. */
    public static final int PALETTE_SIZE = 256;

    /** The number of a colour that is not there. */
    public static final int ABSENT = -1;

    private final long[] colours;

    /** An open hash table of numbers plus one. */
    private final int[] slots;

    private final int slotShift;
    private int size;

    /** With room for so many colours. */
    public ColourIndex(int capacity) {
        colours = new long[capacity];
        slots = new int[4 * Integer.highestOneBit(capacity)];
        slotShift = Long.SIZE - Integer.numberOfTrailingZeros(slots.length);
    }

    /** How many colours there are. */
    public int size() {
        return size;
    }

    /** The colour with this number. */
    public long colour(int index) {
        return colours[index];
    }

    /** The number of a colour, or {@link #ABSENT}. */
    public int indexOf(long colour) {
        return slots[slot(colour)] - 1;
    }

    /** Returns the number of a colour, which is added if it is new, or {@link #ABSENT} if there is no room for it. */
    public int add(long colour) {
        int slot = slot(colour);
        if (slots[slot] == 0 && size < colours.length) {
            colours[size++] = colour;
            slots[slot] = size;
        }
        return slots[slot] - 1;
    }

    private int slot(long colour) {
        int slot = (int) ((colour * RepeatModel.MIX) >>> slotShift);
        while (slots[slot] != 0 && colours[slots[slot] - 1] != colour) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
