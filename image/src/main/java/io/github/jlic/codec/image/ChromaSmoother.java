package io.github.jlic.codec.image;

/**
 * Lossy WebP has one chroma sample for 2x2 pixels. TwelveMonkeys repeats it, which leaves steps on coloured edges,
 * while libwebp, and so every browser, interpolates. This recovers the chroma from the RGB and interpolates it.
 */
final class ChromaSmoother {
    private ChromaSmoother() {}

    /** Changes an opaque 8-bit RGB picture in place. */
    static void smooth(Picture picture) {
        float[] here = chromaRow(picture, 0);
        float[] above = here;
        for (int top = 0; top < picture.height(); top += 2) {
            float[] below = top + 2 < picture.height() ? chromaRow(picture, top + 2) : here;
            smoothRow(picture, top, here, above);
            if (top + 1 < picture.height()) {
                smoothRow(picture, top + 1, here, below);
            }
            above = here;
            here = below;
        }
    }

    /** Red, green and blue less luma for each block, from the pixel of the block that was clipped least. */
    private static float[] chromaRow(Picture picture, int top) {
        int width = picture.width();
        int rows = Math.min(2, picture.height() - top);
        int[] rgb = picture.read(0, top, width, rows);
        float[] chroma = new float[(width + 1) / 2 * 3];
        for (int left = 0; left < width; left += 2) {
            int best = 3 * left;
            for (int i = 1; i < 2 * rows; i++) {
                int at = 3 * (i / 2 * width + Math.min(width - 1, left + i % 2));
                best = clipped(rgb, at) < clipped(rgb, best) ? at : best;
            }
            float luma = 0.299f * rgb[best] + 0.587f * rgb[best + 1] + 0.114f * rgb[best + 2];
            for (int c = 0; c < 3; c++) {
                chroma[left / 2 * 3 + c] = rgb[best + c] - luma;
            }
        }
        return chroma;
    }

    private static void smoothRow(Picture picture, int y, float[] near, float[] far) {
        int[] rgb = picture.read(0, y, picture.width(), 1);
        for (int x = 0; x < picture.width(); x++) {
            int own = x / 2 * 3;
            int beside = Math.max(0, Math.min(near.length - 3, own + (x % 2 == 0 ? -3 : 3)));
            int intact = !isClipped(rgb[3 * x + 1]) ? 1 : !isClipped(rgb[3 * x]) ? 0 : 2;
            boolean lumaKnown = !isClipped(rgb[3 * x + intact]);
            float luma = rgb[3 * x + intact] - near[own + intact];
            for (int c = 0; c < 3; c++) {
                float chroma = (9 * near[own + c] + 3 * (near[beside + c] + far[own + c]) + far[beside + c]) / 16;
                float value = chroma + (lumaKnown ? luma : rgb[3 * x + c] - near[own + c]);
                rgb[3 * x + c] = Math.max(0, Math.min(255, Math.round(value)));
            }
        }
        picture.write(0, y, picture.width(), 1, rgb);
    }

    private static int clipped(int[] rgb, int at) {
        return (isClipped(rgb[at]) ? 1 : 0) + (isClipped(rgb[at + 1]) ? 1 : 0) + (isClipped(rgb[at + 2]) ? 1 : 0);
    }

    private static boolean isClipped(int sample) {
        return sample == 0 || sample == 255;
    }
}
