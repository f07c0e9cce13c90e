package io.github.jlic.codec.image;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writers of the formats that hold samples and nothing else. */
final class PlainWriters {
    private PlainWriters() {}

    static void writeBmp(Picture picture, OutputStream out) throws IOException {
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            if (!ImageIO.write(picture.toImage(), "bmp", stream)) {
                throw new IOException("ImageIO has no BMP writer for " + picture);
            }
        }
    }

    static void writePnm(Picture picture, OutputStream out) throws IOException {
        PictureLayout layout = picture.layout();
        String header = (layout.grey() ? "P5\n" : "P6\n") + layout.width() + " " + layout.height() + "\n"
                + layout.maxSample() + "\n";
        out.write(header.getBytes(US_ASCII));
        RowBytes.writeAll(picture, out);
    }

    static void writePam(Picture picture, OutputStream out) throws IOException {
        PictureLayout layout = picture.layout();
        String header = "P7\nWIDTH " + layout.width() + "\nHEIGHT " + layout.height() + "\nDEPTH " + layout.channels()
                + "\nMAXVAL " + layout.maxSample() + "\nTUPLTYPE " + (layout.grey() ? "GRAYSCALE" : "RGB")
                + (layout.alpha() ? "_ALPHA" : "") + "\nENDHDR\n";
        out.write(header.getBytes(US_ASCII));
        RowBytes.writeAll(picture, out);
    }
}
