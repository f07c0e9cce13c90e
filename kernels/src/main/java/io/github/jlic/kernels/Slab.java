package io.github.jlic.kernels;

import java.util.ArrayList;
import java.util.List;

/**
 * One array that holds many tensors. Each goes into the first gap that fits, which is likely to be in the cache. One that
 * would reach past the end gets an array of its own, and the slab grows when it is next empty.
 */
final class Slab {
    /** Room for a tensor, which is free again once the last of its views is. */
    final class Block {
        final float[] array;
        final int offset;
        private final long start;
        private final long end;
        private int views = 1;

        private Block(long start, int length) {
            this.start = start;
            end = start + length;
            boolean fits = end <= memory.length;
            array = fits ? memory : new float[length];
            offset = fits ? (int) start : 0;
        }

        void retain() {
            synchronized (blocks) {
                views++;
            }
        }

        void release() {
            synchronized (blocks) {
                if (--views == 0) {
                    blocks.remove(this);
                }
            }
        }
    }

    // In floats. The least is about enough for a tile of 24 by 32 positions.
    private static final int LEAST = 2 << 20;
    private static final int MOST = 64 << 20;

    /** Those in use, by their start. */
    private final List<Block> blocks = new ArrayList<>();

    private float[] memory = {};
    private int wanted = LEAST;

    Block take(int length) {
        synchronized (blocks) {
            if (blocks.isEmpty() && memory.length < wanted) {
                // The collector may need the room of the old array for the new one.
                memory = new float[0];
                memory = new float[wanted];
            }
            long start = 0;
            int next = 0;
            while (next < blocks.size() && blocks.get(next).start - start < length) {
                start = blocks.get(next++).end;
            }
            Block block = new Block(start, length);
            blocks.add(next, block);
            wanted = Math.clamp(block.end, wanted, MOST);
            return block;
        }
    }
}
