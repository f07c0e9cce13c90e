package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writers of the formats that hold little beside samples. */
final class PlainWriters {
    private PlainWriters() {}

    /** BMP counts pixels per metre. */
    static Optional<Resolution> bmpResolution(Metadata metadata) {
        return Resolution.of(metadata)
                .filter(resolution -> resolution.unit() != Resolution.Unit.NONE)
                .flatMap(resolution -> resolution.per(Resolution.Unit.METRE).rounded(Integer.MAX_VALUE));
    }

    static void writeBmp(Picture picture, OutputStream out) throws IOException {
        int channels = picture.layout().channels();
        int greys = channels == 1 ? 256 : 0;
        byte[] row = new byte[Math.ceilDiv(picture.width() * channels, 4) * 4];
        int start = BmpFile.FILE_HEADER_BYTES + BmpFile.INFO_HEADER_BYTES + 4 * greys;
        int size = row.length * picture.height();
        Resolution resolution = bmpResolution(picture.metadata()).orElse(new Resolution(Resolution.Unit.METRE, 0, 0));
        ByteBuffer header = ByteBuffer.allocate(start).order(ByteOrder.LITTLE_ENDIAN);
        header.put(Bytes.of("BM")).putInt(start + size).putInt(0).putInt(start);
        header.putInt(BmpFile.INFO_HEADER_BYTES).putInt(picture.width()).putInt(picture.height());
        header.putShort((short) 1).putShort((short) (8 * channels)).putInt(0).putInt(size);
        header.putInt((int) resolution.x())
                .putInt((int) resolution.y())
                .putInt(greys)
                .putInt(0);
        for (int level = 0; level < greys; level++) {
            header.putInt(level * 0x010101);
        }
        out.write(header.array());
        RowBytes rows = new RowBytes(picture);
        for (int y = picture.height() - 1; y >= 0; y--) {
            rows.read(y, row, 0);
            for (int i = 0; channels == 3 && i < rows.length(); i += 3) {
                byte red = row[i];
                row[i] = row[i + 2];
                row[i + 2] = red;
            }
            out.write(row);
        }
    }

    static void writePnm(Picture picture, OutputStream out) throws IOException {
        PictureLayout layout = picture.layout();
        out.write(Bytes.of((layout.grey() ? "P5\n" : "P6\n") + comments(picture) + layout.width() + " "
                + layout.height() + "\n" + layout.maxSample() + "\n"));
        RowBytes.writeAll(picture, out);
    }

    static void writePam(Picture picture, OutputStream out) throws IOException {
        PictureLayout layout = picture.layout();
        out.write(Bytes.of("P7\n" + comments(picture) + "WIDTH " + layout.width() + "\nHEIGHT " + layout.height()
                + "\nDEPTH " + layout.channels() + "\nMAXVAL " + layout.maxSample() + "\nTUPLTYPE "
                + (layout.grey() ? "GRAYSCALE" : "RGB") + (layout.alpha() ? "_ALPHA" : "") + "\nENDHDR\n"));
        RowBytes.writeAll(picture, out);
    }

    private static String comments(Picture picture) {
        return Entries.unpack(picture.metadata().block(Kind.COMMENTS)).stream()
                .flatMap(comment -> Bytes.text(comment).replace("\0", "").lines())
                .map(line -> "# " + line + "\n")
                .collect(Collectors.joining());
    }
}
