package io.github.jlic.codec.image;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.stream.ImageInputStream;

/** A PBM, PGM, PPM or PAM file. The binary forms may hold several images, one after another. */
final class PnmFile implements ImageFile {
    private static final long MAX_PIXELS_PER_BYTE = 8;

    private record Page(Source source, long pixels) {}

    private final List<Page> pages = new ArrayList<>();

    PnmFile(Source file) throws IOException {
        Source source = file;
        while (true) {
            try (Decoder decoder = new Decoder(ImageKind.PNM, source)) {
                pages.add(new Page(source, decoder.pixels(0)));
                long end = decoder.position()
                        + rowBytes(decoder, source) * decoder.reader().getHeight(0);
                if (source.text(0, 2).equals("P1")) {
                    requireBits(source.from(decoder.position()), decoder.pixels(0));
                }
                if (!source.text(0, 2).matches("P[4-7]") || !source.text(end, 3).matches("P[4-7]\\s")) {
                    return;
                }
                source = source.from(end);
            }
        }
    }

    /** The reader fills up the last byte of a plain bitmap that is cut off. */
    private static void requireBits(Source digits, long count) throws IOException {
        ImageInputStream in = digits.stream();
        for (long found = 0; found < count; ) {
            found += Character.isDigit(in.readByte()) ? 1 : 0;
        }
    }

    private static long rowBytes(Decoder decoder, Source source) throws IOException {
        long width = decoder.reader().getWidth(0);
        ImageTypeSpecifier type = decoder.reader().getRawImageType(0);
        return source.text(0, 2).equals("P4")
                ? (width + 7) / 8
                : width * type.getNumBands() * (type.getBitsPerBand(0) > 8 ? 2 : 1);
    }

    @Override
    public int frames() {
        return pages.size();
    }

    @Override
    public long pixels(int frame) {
        return pages.get(frame).pixels;
    }

    @Override
    public Picture read(int frame) throws IOException {
        try (Decoder decoder = new Decoder(ImageKind.PNM, pages.get(frame).source)) {
            return Picture.of(decoder.read(0, MAX_PIXELS_PER_BYTE));
        }
    }
}
