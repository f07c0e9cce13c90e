package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;

/** The last step of reading any file: metadata that does not fit the pixels goes, and the picture is turned upright. */
final class Finishing {
    private Finishing() {}

    static Picture finish(Picture stored, Findings findings) {
        Metadata metadata = usable(stored.metadata(), stored.layout(), findings);
        if (!metadata.kinds().contains(Kind.RESOLUTION)) {
            metadata = metadata.with(
                    Kind.RESOLUTION, Resolution.block(TiffParser.firstDirectory(metadata.block(Kind.EXIF))));
        }
        int orientation = Exif.orientation(metadata.block(Kind.EXIF));
        if (orientation != 1) {
            metadata = upright(metadata, orientation >= 5, findings);
        }
        return stored.upright(orientation).withMetadata(metadata).withNotes(findings.notes());
    }

    private static Metadata usable(Metadata metadata, PictureLayout layout, Findings findings) {
        return metadata.edited((kind, block) -> {
            if ((kind == Kind.ICC && !Profiles.isWhole(block)) || (kind == Kind.EXIF && !Exif.isUsable(block))) {
                findings.unusable(kind.label());
            } else if (kind == Kind.ICC && !Profiles.isFor(layout.grey() ? Profiles.GREY : Profiles.RGB, block)) {
                findings.note(
                        "its ICC profile is not for " + (layout.grey() ? "grey" : "RGB") + ", so it was left out");
            } else {
                return block;
            }
            return new byte[0];
        });
    }

    private static Metadata upright(Metadata metadata, boolean transposed, Findings findings) {
        return metadata.edited((kind, block) -> switch (kind) {
            case ICC, PNG_COLOUR, IPTC, COMMENTS, HDR -> block;
            case EXIF -> Exif.upright(block, transposed);
            case XMP -> Xmp.upright(block, transposed);
            case PNG_TEXT -> PngText.upright(block);
            case RESOLUTION ->
                Resolution.of(metadata)
                        .filter(_ -> transposed)
                        .map(resolution -> resolution.transposed().block())
                        .orElse(block);
            case GEOTIFF -> {
                findings.note(
                        "its GeoTIFF tags are for the picture before it was turned upright, so they were left out");
                yield new byte[0];
            }
        });
    }
}
