package io.github.jlic.kernels;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One array that holds many tensors. Each goes into the first gap that fits, which is likely to be in the cache. */
final class Slab {
    /** A part of the array, which is free again once the last of its views is. */
    final class Block {
        final int start;
        private final int end;
        private int views = 1;

        private Block(int start, int end) {
            this.start = start;
            this.end = end;
        }

        float[] array() {
            return array;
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

    private final float[] array;

    /** Those in use, by their start. */
    private final List<Block> blocks = new ArrayList<>();

    Slab(int length) {
        array = new float[length];
    }

    int length() {
        return array.length;
    }

    Optional<Block> take(int length) {
        synchronized (blocks) {
            int start = 0;
            int next = 0;
            while (next < blocks.size() && blocks.get(next).start - start < length) {
                start = blocks.get(next++).end;
            }
            if (length > array.length - start) {
                return Optional.empty();
            }
            Block block = new Block(start, start + length);
            blocks.add(next, block);
            return Optional.of(block);
        }
    }
}
