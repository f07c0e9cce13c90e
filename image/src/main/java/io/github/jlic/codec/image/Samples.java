package io.github.jlic.codec.image;

/** An array of unsigned samples, moved to and from {@code int}s in evenly spaced runs. */
sealed interface Samples {
    void get(int from, int step, int[] target, int to, int targetStep, int count);

    void set(int to, int step, int[] source, int from, int sourceStep, int count);

    @SuppressWarnings("ArrayRecordComponent") // Sharing the array is the point.
    record Bytes(byte[] array) implements Samples {
        @Override
        public void get(int from, int step, int[] target, int to, int targetStep, int count) {
            for (int i = 0; i < count; i++) {
                target[to + i * targetStep] = array[from + i * step] & 0xFF;
            }
        }

        @Override
        public void set(int to, int step, int[] source, int from, int sourceStep, int count) {
            for (int i = 0; i < count; i++) {
                array[to + i * step] = (byte) source[from + i * sourceStep];
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Shorts(short[] array) implements Samples {
        @Override
        public void get(int from, int step, int[] target, int to, int targetStep, int count) {
            for (int i = 0; i < count; i++) {
                target[to + i * targetStep] = array[from + i * step] & 0xFFFF;
            }
        }

        @Override
        public void set(int to, int step, int[] source, int from, int sourceStep, int count) {
            for (int i = 0; i < count; i++) {
                array[to + i * step] = (short) source[from + i * sourceStep];
            }
        }
    }
}
