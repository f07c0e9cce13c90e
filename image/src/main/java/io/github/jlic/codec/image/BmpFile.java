package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DirectColorModel;
import java.awt.image.Raster;
import java.awt.image.SampleModel;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A BMP file. */
final class BmpFile implements ImageFile {
    static final int FILE_HEADER_BYTES = 14;
    static final int INFO_HEADER_BYTES = 40;

    private static final int CORE_HEADER_BYTES = 12;
    private static final int V4_HEADER_BYTES = 108;
    private static final int V5_HEADER_BYTES = 124;
    private static final Set<Integer> HEADERS =
            Set.of(CORE_HEADER_BYTES, INFO_HEADER_BYTES, 52, 56, V4_HEADER_BYTES, V5_HEADER_BYTES);
    private static final Set<Integer> DEPTHS = Set.of(1, 4, 8, 16, 24, 32);

    private static final int DATA_OFFSET = 10;
    private static final int DEPTH = 14;
    private static final int COMPRESSION = 16;
    private static final int RESOLUTION = 24;
    private static final int ALPHA_MASK = 52;
    private static final int COLOUR_SPACE = 56;
    private static final int PROFILE_OFFSET = 112;
    private static final int PROFILE_SIZE = 116;
    private static final int EMBEDDED_PROFILE = 0x4D424544;
    private static final int LINKED_PROFILE = 0x4C494E4B;
    private static final int BIT_FIELDS = 3;
    private static final int JPEG = 4;
    private static final int PNG = 5;

    private final Source source;

    /** What a shorter header lacks is zero. */
    private final ByteBuffer header;

    private BmpFile(Source source, ByteBuffer header) {
        this.source = source;
        this.header = header;
    }

    /** For printers, a BMP file may wrap a JPEG or PNG file. */
    static ImageFile open(Source file) throws IOException {
        int length = file.bytes(FILE_HEADER_BYTES, 1)[0] & 0xFF;
        ByteBuffer header = ByteBuffer.wrap(Arrays.copyOf(file.bytes(FILE_HEADER_BYTES, length), V5_HEADER_BYTES))
                .order(ByteOrder.LITTLE_ENDIAN);
        int compression = header.getInt(COMPRESSION);
        int depth = header.getChar(length == CORE_HEADER_BYTES ? 10 : DEPTH);
        if (!HEADERS.contains(length)) {
            throw ImageKind.unsupported("a BMP image with a header of " + length + " bytes, as from OS/2");
        } else if (compression == JPEG || compression == PNG) {
            Source inner =
                    file.from(file.buffer(DATA_OFFSET, 4).order(header.order()).getInt());
            return compression == JPEG ? new JpegFile(inner) : new PngFile(inner);
        } else if (compression < 0 || compression > BIT_FIELDS) {
            throw ImageKind.unsupported("a BMP image with compression of type " + compression);
        } else if (!DEPTHS.contains(depth)) {
            throw ImageKind.unsupported("a BMP image with " + depth + " bits a pixel");
        }
        return new BmpFile(file, header);
    }

    @Override
    public int frames() {
        return 1;
    }

    @Override
    public long pixels(int frame) {
        return header.getInt(0) == CORE_HEADER_BYTES
                ? (long) header.getChar(4) * header.getChar(6)
                : Math.abs((long) header.getInt(4) * header.getInt(8));
    }

    @Override
    public Picture read(int frame, Findings findings) throws IOException {
        findings.keep(
                Kind.RESOLUTION,
                Resolution.block(Resolution.Unit.METRE, header.getInt(RESOLUTION), header.getInt(RESOLUTION + 4)));
        if (header.getInt(COLOUR_SPACE) == LINKED_PROFILE) {
            findings.lost("link to an ICC profile");
        } else if (header.getInt(COLOUR_SPACE) == EMBEDDED_PROFILE) {
            try {
                long start = FILE_HEADER_BYTES + Integer.toUnsignedLong(header.getInt(PROFILE_OFFSET));
                findings.keep(Kind.ICC, findings.load(source.slice(start, header.getInt(PROFILE_SIZE))));
            } catch (EOFException _) {
                findings.unusable(Kind.ICC.label());
            }
        }
        // The JDK looks for a profile in the wrong place, so it is told of none.
        Source plain = header.getInt(0) < V4_HEADER_BYTES
                ? source
                : source.patched(FILE_HEADER_BYTES + COLOUR_SPACE, 'B', 'G', 'R', 's');
        int compression = header.getInt(COMPRESSION);
        try (Decoder decoder = new Decoder(ImageKind.BMP, Decoder.Maker.JDK, plain)) {
            long density = compression == 0 || compression == BIT_FIELDS ? 8 : Decoder.ANY_DENSITY;
            return FromImage.convert(withAlpha(decoder.read(density), findings), findings.metadata());
        }
    }

    /**
     * Alpha as browsers see it: what the header's mask says, unless that is zero throughout. The JDK misses it in 16-bit
     * pixels and short headers.
     */
    private BufferedImage withAlpha(BufferedImage image, Findings findings) {
        if (!(image.getColorModel() instanceof DirectColorModel model)) {
            return image;
        }
        int depth = header.getChar(DEPTH);
        int colour = model.getRedMask() | model.getGreenMask() | model.getBlueMask();
        int declared = header.getInt(ALPHA_MASK) & ~colour & (-1 >>> (32 - depth));
        DataBuffer pixels = image.getRaster().getDataBuffer();
        IntPredicate used = mask -> IntStream.range(0, pixels.getSize()).anyMatch(i -> (pixels.getElem(i) & mask) != 0);
        int alpha = used.test(declared) ? declared : 0;
        if (declared == 0
                && colour == 0xFFFFFF
                && used.test(~colour)
                && IntStream.range(0, pixels.getSize()).anyMatch(i -> pixels.getElem(i) >>> 24 != 0xFF)) {
            findings.note("its fourth band is not marked as alpha, so it was left out");
        }
        DirectColorModel meant =
                new DirectColorModel(depth, model.getRedMask(), model.getGreenMask(), model.getBlueMask(), alpha);
        SampleModel packing = meant.createCompatibleSampleModel(image.getWidth(), image.getHeight());
        return new BufferedImage(meant, Raster.createWritableRaster(packing, pixels, null), false, null);
    }
}
