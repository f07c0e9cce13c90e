package io.github.jlic.codec.format;

import io.github.jlic.codec.JlicException;
import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.PictureLayout;
import java.util.List;

/** The most pixels that one call may work on, and with that the most metadata. */
public record PixelLimit(long pixels) {
    /** That of the format. */
    public static final PixelLimit WIDEST = new PixelLimit(PictureLayout.MAX_PIXELS);

    /** Any limit leaves room for the metadata of real pictures. */
    private static final long USUAL_METADATA_BYTES = 16 << 20;

    private static final int METADATA_BYTES_PER_PIXEL = 4;

    /** Metadata is copied a few times on its way. */
    private static final int HEAP_PER_METADATA_BYTE = 6;

    /** Checks the range. */
    public PixelLimit {
        if (pixels < 1) {
            throw new IllegalArgumentException("the limit must be at least one pixel, not " + pixels);
        }
    }

    /** Refuses a picture past the limit. */
    public void require(int width, int height) throws JlicException {
        if ((long) width * height > pixels) {
            throw new JlicException(
                    Reason.TOO_LARGE, width + "x" + height + " is past the limit of " + pixels + " pixels");
        }
    }

    /** Refuses metadata that would inflate past the limit or the heap. */
    public void requireRoomFor(List<MetadataBlock> blocks) throws JlicException {
        long bytes = blocks.stream().mapToLong(MetadataBlock::length).sum();
        long most = Math.min(
                Math.max(USUAL_METADATA_BYTES, METADATA_BYTES_PER_PIXEL * Math.min(pixels, PictureLayout.MAX_PIXELS)),
                Runtime.getRuntime().maxMemory() / HEAP_PER_METADATA_BYTE);
        if (bytes > most) {
            throw new JlicException(
                    Reason.TOO_LARGE,
                    "the file has " + (bytes >> 20)
                            + " MiB of metadata, and the limit on pixels and the Java heap allow " + (most >> 20));
        }
    }

    /** The metadata that the blocks hold, if there is room for it. */
    public Metadata unpack(List<MetadataBlock> blocks) throws JlicException {
        requireRoomFor(blocks);
        Metadata metadata = Metadata.NONE;
        for (MetadataBlock block : blocks) {
            metadata = metadata.with(block.kind(), block.plain());
        }
        return metadata;
    }
}
