package io.github.jlic.codec.image;

import java.io.IOException;
import java.util.List;

/** Plays an animation up to one frame. GIF, PNG and WebP frames are patches on what came before. */
final class Canvas {
    /** What becomes of a frame's area before the next frame is drawn. */
    enum Disposal {
        KEEP,
        CLEAR,
        RESTORE
    }

    interface Pixels {
        Picture decode() throws IOException;
    }

    /** A patch, whose {@code area} is the pixels that its header states. */
    record Frame(int x, int y, long area, boolean blend, Disposal disposal, Pixels pixels) {}

    private Canvas() {}

    /** The pixels of the canvas, or of a frame that claims more. */
    static long pixels(int width, int height, List<Frame> frames) {
        return frames.stream().mapToLong(Frame::area).reduce((long) width * height, Math::max);
    }

    /** What shows once the last of the frames is drawn. */
    static Picture play(int width, int height, List<Frame> frames) throws IOException {
        Picture patch = frames.getFirst().pixels.decode();
        if (frames.size() == 1 && patch.width() == width && patch.height() == height) {
            return patch;
        }
        PictureLayout layout =
                new PictureLayout(width, height, false, true, patch.layout().depth());
        layout.requireFits();
        Picture canvas = Picture.blank(layout);
        boolean grey = true;
        for (int i = 0; i < frames.size(); i++) {
            Frame frame = frames.get(i);
            patch = i == 0 ? patch : frame.pixels.decode();
            grey &= patch.layout().grey();
            int visibleWidth = Math.min(patch.width(), width - frame.x);
            int visibleHeight = Math.min(patch.height(), height - frame.y);
            if (visibleWidth < 1 || visibleHeight < 1) {
                continue;
            }
            Picture area = canvas.crop(frame.x, frame.y, visibleWidth, visibleHeight);
            switch (i == frames.size() - 1 ? Disposal.KEEP : frame.disposal) {
                case KEEP -> draw(patch, area, frame.blend);
                case CLEAR -> draw(Picture.blank(area.layout()), area, false);
                case RESTORE -> {}
            }
        }
        return canvas.withLayout(new PictureLayout(width, height, grey, true, layout.depth()))
                .withoutIdleAlpha();
    }

    private static void draw(Picture patch, Picture area, boolean blend) {
        PictureLayout layout = patch.layout();
        int width = area.width();
        long max = layout.maxSample();
        for (int y = 0; y < area.height(); y++) {
            int[] over = patch.read(0, y, width, 1);
            int[] under = area.read(0, y, width, 1);
            for (int x = 0; x < width; x++) {
                int from = x * layout.channels();
                long overWeight = (layout.alpha() ? over[from + layout.colourChannels()] : max) * max;
                long underWeight = blend ? under[4 * x + 3] * (max - overWeight / max) : 0;
                long total = overWeight + underWeight;
                for (int c = 0; c < 3; c++) {
                    int colour = over[from + (layout.grey() ? 0 : c)];
                    under[4 * x + c] = underWeight == 0
                            ? colour
                            : (int) ((colour * overWeight + under[4 * x + c] * underWeight + total / 2) / total);
                }
                under[4 * x + 3] = (int) ((total + max / 2) / max);
            }
            area.write(0, y, width, 1, under);
        }
    }
}
