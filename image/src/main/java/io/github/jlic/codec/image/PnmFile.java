package io.github.jlic.codec.image;

import java.awt.image.WritableRaster;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.stream.ImageInputStream;

/** A PBM, PGM, PPM or PAM file. The binary forms may hold several images, one after another. */
final class PnmFile implements ImageFile {
    private static final int PLAIN_BITMAP = 1;
    private static final int BITMAP = 4;
    private static final int PAM = 7;
    private static final int MAX_WORD_LENGTH = 80;
    private static final List<String> TUPLE_TYPES = List.of("BLACKANDWHITE", "GRAYSCALE", "RGB", "CMYK");

    private final Source source;
    private final List<Long> pages = new ArrayList<>();

    PnmFile(Source source) throws IOException {
        this.source = source;
        long start = 0;
        do {
            pages.add(start);
            ImageKind.PNM.requireFew(pages.size());
            start = new Page(start).end();
        } while (source.text(start, 3).matches("P[4-7]\\s"));
    }

    @Override
    public int frames() {
        return pages.size();
    }

    @Override
    public long pixels(int frame) throws IOException {
        Page page = new Page(pages.get(frame));
        return (long) page.width * page.height;
    }

    @Override
    public Picture read(int frame, Findings findings) throws IOException {
        Page page = new Page(pages.get(frame));
        for (Source comment : page.comments) {
            findings.comment(Bytes.of(Bytes.text(findings.load(comment)).trim()));
        }
        Picture picture = page.read();
        if (!page.type.equals("CMYK")) {
            return picture.withMetadata(findings.metadata());
        }
        WritableRaster inks = ToImage.untagged(picture).getRaster();
        return FromImage.convert(
                Rasters.image(
                        inks, FormulaSpace.cmyk(findings), picture.layout().depth(), false),
                findings.metadata());
    }

    /** A header, and a stream at the first sample. */
    private final class Page {
        final ImageInputStream in = source.stream();
        final List<Source> comments = new ArrayList<>();
        final int form;
        int width;
        int height;
        int channels;
        int max;
        String type = "";

        Page(long start) throws IOException {
            in.seek(start + 1);
            form = in.read() - '0';
            if (form == PAM) {
                readPamHeader();
            } else {
                width = number();
                height = number();
                channels = form % 3 == 0 ? 3 : 1;
                max = form % 3 == 1 ? 1 : number();
            }
            if (max < 1 || max > 0xFFFF) {
                throw ImageKind.PNM.damaged("its largest sample is " + max);
            } else if (channels < 1 || channels > 4) {
                throw ImageKind.unsupported("a PAM image with " + channels + " bands");
            }
            ImageKind.PNM.requireFits(width, height, 0, Long.MAX_VALUE);
        }

        private void readPamHeader() throws IOException {
            for (String word = word(); !word.equals("ENDHDR"); word = word()) {
                switch (word) {
                    case "WIDTH" -> width = number();
                    case "HEIGHT" -> height = number();
                    case "DEPTH" -> channels = number();
                    case "MAXVAL" -> max = number();
                    case "TUPLTYPE" -> type = word();
                    default -> {}
                }
            }
            int colours = type.startsWith("RGB") ? 3 : type.startsWith("CMYK") ? 4 : 1;
            boolean known = TUPLE_TYPES.contains(type.replace("_ALPHA", ""))
                    && channels == colours + (type.endsWith("_ALPHA") ? 1 : 0);
            if (!known && !type.isEmpty()) {
                throw ImageKind.unsupported(
                        "a PAM image with " + channels + " bands of type " + type.replaceAll("\\W", "?"));
            }
        }

        /** The first character after white space and comments. */
        private int nextCharacter() throws IOException {
            int next = in.readUnsignedByte();
            while (next <= ' ' || next == '#') {
                if (next == '#') {
                    skipComment();
                }
                next = in.readUnsignedByte();
            }
            return next;
        }

        private void skipComment() throws IOException {
            long start = in.getStreamPosition();
            int next = in.readUnsignedByte();
            while (next != '\n' && next != '\r') {
                next = in.readUnsignedByte();
            }
            ImageKind.PNM.requireFew(comments.size());
            comments.add(source.slice(start, in.getStreamPosition() - start));
        }

        /** Also takes the one character that ends it. */
        private String word() throws IOException {
            StringBuilder word = new StringBuilder();
            int next = nextCharacter();
            for (; next > ' ' && next != '#' && word.length() < MAX_WORD_LENGTH; next = in.read()) {
                word.append((char) next);
            }
            if (next == '#') {
                skipComment();
            }
            return word.toString();
        }

        private int number() throws IOException {
            try {
                return Math.abs(Integer.parseInt(word()));
            } catch (NumberFormatException e) {
                throw ImageKind.PNM.damaged("a number is not one", e);
            }
        }

        private long rowBytes() {
            return form == BITMAP ? Math.ceilDiv(width, 8) : (long) width * channels * (max > 0xFF ? 2 : 1);
        }

        long end() throws IOException {
            return form < BITMAP ? source.length() : in.getStreamPosition() + rowBytes() * height;
        }

        Picture read() throws IOException {
            PictureLayout layout =
                    new PictureLayout(width, height, channels < 3, channels % 2 == 0, max > 0xFF ? 16 : 8);
            ImageKind.PNM.requireFits(
                    width, height, layout.bytesPerPixel(), source.length() * (form == BITMAP ? 8 : 1));
            if (end() > source.length()) {
                throw new EOFException();
            } else if (end() == source.length() - 1
                    && source.text(in.getStreamPosition() - 1, 2).equals("\r\n")) {
                // Written on Windows, with two characters after the header.
                in.skipBytes(1);
            }
            Picture picture = Picture.blank(layout);
            int[] row = new int[width * channels];
            byte[] bytes = new byte[form < BITMAP ? 0 : Math.toIntExact(rowBytes())];
            for (int y = 0; y < height; y++) {
                in.readFully(bytes);
                for (int i = 0; i < row.length; i++) {
                    row[i] = sample(bytes, i);
                }
                for (int i = 0; max != layout.maxSample() && i < row.length; i++) {
                    row[i] = FromImage.rescale(row[i], max, layout.maxSample());
                }
                picture.write(0, y, width, 1, row);
            }
            return picture;
        }

        private int sample(byte[] row, int i) throws IOException {
            if (form > BITMAP) {
                return max > 0xFF ? (row[2 * i] & 0xFF) << 8 | (row[2 * i + 1] & 0xFF) : row[i] & 0xFF;
            } else if (form == BITMAP) {
                return ~row[i / 8] >> (7 - i % 8) & 1;
            }
            return form == PLAIN_BITMAP ? ~nextCharacter() & 1 : Math.min(max, number());
        }
    }
}
