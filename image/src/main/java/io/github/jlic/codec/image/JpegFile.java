package io.github.jlic.codec.image;

import io.github.jlic.codec.image.JpegStream.Scans;
import io.github.jlic.codec.image.JpegStream.Segment;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A JPEG file, or the views of a stereo or multi-angle MPO file. */
final class JpegFile implements ImageFile {
    private static final int MPO_ENTRIES = 0xB002;
    private static final int MPO_ENTRY_BYTES = 16;
    private static final int MPO_MULTI_FRAME = 2;

    /** Without an end marker, a trailer starts somewhat before the first bytes that cannot be coded data. */
    private static final int UNMARKED_TRAILER_BYTES = 1 << 12;

    private final List<Source> views = new ArrayList<>();

    JpegFile(Source source) throws IOException {
        views.add(source);
        for (Segment segment : new JpegStream(source).header()) {
            if (segment.marker() == JpegMetadata.APP2
                    && segment.data().text(0, 4).equals(JpegMetadata.MPO_PREFIX)) {
                findViews(source.from(segment.start() + 4), segment.data().from(4));
                break;
            }
        }
    }

    /** Previews, depth maps and gain maps are listed here too, and are not frames. Editors leave stale lists behind. */
    private void findViews(Source base, Source index) throws IOException {
        TiffDirectory list = TiffParser.firstDirectory(index.bytes(0, index.length()));
        ByteBuffer entries = ByteBuffer.wrap(list.bytes(MPO_ENTRIES)).order(list.order());
        for (int at = MPO_ENTRY_BYTES; at + MPO_ENTRY_BYTES <= entries.limit(); at += MPO_ENTRY_BYTES) {
            long start = Integer.toUnsignedLong(entries.getInt(at + 8));
            if ((entries.getInt(at) >> 16 & 0xFF) == MPO_MULTI_FRAME
                    && base.text(start, 2).equals("\u00FF\u00D8")) {
                views.add(base.from(start));
            }
        }
    }

    @Override
    public int frames() {
        return views.size();
    }

    @Override
    public long pixels(int frame) throws IOException {
        JpegStream stream = new JpegStream(views.get(frame));
        return (long) stream.width() * stream.height();
    }

    @Override
    public Picture read(int frame, Findings findings) throws IOException {
        Source source = views.get(frame);
        JpegStream stream = new JpegStream(source);
        Scans scans = stream.scans();
        if (!scans.closed()) {
            findings.note(Trailer.NO_END);
        }
        long end = views.size() > 1 ? source.length() : scans.end();
        long trailer = scans.closed() || end == source.length() ? end : Math.max(0, end - UNMARKED_TRAILER_BYTES);
        JpegMetadata.read(
                Stream.concat(stream.header().stream().filter(Segment::isMetadata), scans.metadata().stream())
                        .toList(),
                source.from(trailer),
                findings);
        if (stream.components() == 2) {
            throw ImageKind.unsupported("a JPEG image with 2 components");
        } else if (stream.components() < 4) {
            return FromImage.convert(stream.image(scans), findings.metadata());
        }
        // Files follow Photoshop, which stores 255 for no ink. Its YCCK is made from the inverse of that.
        boolean ycck = stream.adobeTransform() > 0;
        WritableRaster inks = stream.raster(scans, ycck);
        for (int band = ycck ? 3 : 0; band < 4; band++) {
            Rasters.flip(inks, band, 0xFF);
        }
        return FromImage.convert(Rasters.image(inks, FormulaSpace.cmyk(findings), 8, false), findings.metadata());
    }
}
