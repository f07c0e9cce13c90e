package io.github.jlic.codec.image;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import io.github.jlic.codec.image.Metadata.Kind;
import io.github.jlic.codec.image.TiffParser.Parsed;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A TIFF file of one or more pages. */
final class TiffFile implements ImageFile {
    private static final int REDUCED = 0b001;
    private static final int MASK = 0b100;
    private static final int DNG_VERSION = 50_706;
    private static final int PHOTOSHOP_LAYERS = 37_724;
    private static final int MAX_TAGS_NAMED = 8;

    /** The tags up to here that are not kept tell how pixels are stored or printed. */
    private static final int LAST_BASELINE_TAG = 699;

    private static final Set<Integer> BLOCKS =
            Set.of(TIFF.TAG_ICC_PROFILE, TIFF.TAG_XMP, TIFF.TAG_IPTC, TIFF.TAG_PHOTOSHOP);
    private static final Set<Integer> RESOLUTION =
            Set.of(TIFF.TAG_X_RESOLUTION, TIFF.TAG_Y_RESOLUTION, TIFF.TAG_RESOLUTION_UNIT);

    private final Source source;
    private final TiffParser parser;
    private final List<Long> pages = new ArrayList<>();
    private final boolean broken;
    private boolean masked;

    TiffFile(Source source) throws IOException {
        this.source = source;
        parser = new TiffParser(source);
        TiffParser.Chain found = parser.chain();
        List<Long> chain = found.offsets();
        broken = found.broken();
        if (chain.isEmpty()) {
            throw new EOFException();
        }
        for (long offset : chain) {
            Parsed page = parser.parse(offset, tag -> tag == TIFF.TAG_SUBFILE_TYPE);
            long type = page.directory().number(TIFF.TAG_SUBFILE_TYPE, 0);
            // Raw files are TIFF files whose first image is a small preview.
            boolean preview = (type & REDUCED) != 0 && page.unwanted().contains(TIFF.TAG_SUB_IFD);
            if (offset == chain.getFirst() && (preview || page.unwanted().contains(DNG_VERSION))) {
                throw ImageKind.unsupported("a camera raw file");
            } else if ((type & (REDUCED | MASK)) == 0) {
                pages.add(offset);
            }
            masked |= (type & MASK) != 0;
        }
        if (pages.isEmpty()) {
            pages.add(chain.getFirst());
        }
    }

    @Override
    public int frames() {
        return pages.size();
    }

    @Override
    public long pixels(int frame) throws IOException {
        return page(frame).pixels();
    }

    @Override
    public Picture read(int frame, Findings findings) throws IOException {
        Parsed parsed = parser.parse(
                pages.get(frame),
                tag -> BLOCKS.contains(tag) || Exif.DESCRIPTIVE.contains(tag) || GeoTags.TAGS.contains(tag));
        TiffDirectory tags = parsed.directory();
        findings.keep(Kind.ICC, tags.bytes(TIFF.TAG_ICC_PROFILE));
        findings.keep(Kind.XMP, tags.bytes(TIFF.TAG_XMP));
        findings.keep(Kind.RESOLUTION, Resolution.block(tags));
        findings.keep(Kind.GEOTIFF, tags.only(GeoTags.TAGS::contains).serialise());
        findings.keep(Kind.EXIF, exif(tags));
        Iptc.read(tags.bytes(TIFF.TAG_IPTC), findings);
        Iptc.read(tags.bytes(TIFF.TAG_PHOTOSHOP), findings);
        if (!parsed.unreadable().isEmpty()) {
            findings.unusable("metadata in " + named(parsed.unreadable()));
        }
        if (parsed.unwanted().remove(PHOTOSHOP_LAYERS)) {
            findings.lost("Photoshop layers");
        }
        Collection<Integer> unknown = parsed.unwanted().tailSet(LAST_BASELINE_TAG);
        if (!unknown.isEmpty()) {
            findings.lost(named(unknown));
        }
        if (broken) {
            findings.note("it points to a further page that is not there, so it may be truncated");
        }
        if (masked) {
            findings.lost("transparency mask");
        }
        return page(frame).read(findings);
    }

    private TiffPage page(int frame) throws IOException {
        Parsed parsed = parser.parse(pages.get(frame), TiffStorage.TAGS::contains);
        if (!parsed.unreadable().isEmpty()) {
            throw new EOFException();
        }
        return new TiffPage(source, parsed.directory());
    }

    /** Most files have a resolution and say that they are upright, which is no reason for a block. */
    private static byte[] exif(TiffDirectory tags) {
        boolean upright = tags.number(TIFF.TAG_ORIENTATION, 1) == 1;
        TiffDirectory exif =
                tags.only(tag -> Exif.DESCRIPTIVE.contains(tag) && !(upright && tag == TIFF.TAG_ORIENTATION));
        return RESOLUTION.containsAll(exif.tags()) ? new byte[0] : exif.serialise();
    }

    private static String named(Collection<Integer> tags) {
        return tags.stream()
                .limit(MAX_TAGS_NAMED)
                .map(String::valueOf)
                .collect(Collectors.joining(
                        ", ",
                        tags.size() == 1 ? "TIFF tag " : "TIFF tags ",
                        tags.size() > MAX_TAGS_NAMED ? " and others" : ""));
    }
}
