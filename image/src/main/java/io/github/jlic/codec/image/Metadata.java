package io.github.jlic.codec.image;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** What travels with a picture beside its samples: at most one block of bytes of each kind. Immutable. */
public final class Metadata {
    /** No blocks: the picture is sRGB. */
    public static final Metadata NONE = new Metadata(new EnumMap<>(Kind.class));

    /** The kinds of block. Numbers of several bytes are big-endian, except within a TIFF structure. */
    public enum Kind {
        /** An RGB or grey ICC profile. */
        ICC(0, "ICC profile"),
        /** A TIFF structure, from its byte-order mark on. Its orientation, if it has one, says upright. */
        EXIF(1, "EXIF"),
        /** An XMP packet. */
        XMP(2, "XMP"),
        /**
         * Colour described the PNG way, in far fewer bytes than a profile: the gAMA, cHRM and cICP chunks, each as its
         * four-letter name followed by its 4, 32 or 4 bytes of data. cICP overrules a profile.
         */
        PNG_COLOUR(3, "PNG colour"),
        /** IPTC-IIM data sets, each starting with the byte 0x1C, without Photoshop's wrapping. */
        IPTC(4, "IPTC"),
        /** Comments, each as its length in 4 bytes and its text: UTF-8 if it is valid as that, or else Latin-1. */
        COMMENTS(5, "comments"),
        /**
         * The tEXt, zTXt, iTXt and tIME chunks that no other kind stands for, each as a length in 4 bytes that covers
         * what follows: its four-letter name and its data.
         */
        PNG_TEXT(6, "PNG text"),
        /**
         * A byte for the unit (0 for none, 1 inch, 2 centimetre, 3 metre), then the pixels per unit across and down as
         * 32-bit floats. Without a unit, only their ratio counts.
         */
        RESOLUTION(7, "resolution"),
        /** A TIFF structure, from its byte-order mark on, with the GeoTIFF, RPC and GDAL tags in its one directory. */
        GEOTIFF(8, "GeoTIFF tags"),
        /**
         * The mastering display and light levels of an HDR picture: PNG's cLLI and mDCV chunks, each as its four-letter
         * name followed by its 8 or 24 bytes of data.
         */
        HDR(9, "HDR levels");

        private final int number;
        private final String label;

        Kind(int number, String label) {
            this.number = number;
            this.label = label;
        }

        /** What to call it in a sentence for people. */
        public String label() {
            return label;
        }

        /** What stands for it in a .jlic file. */
        public int number() {
            return number;
        }
    }

    private final Map<Kind, byte[]> blocks;

    private Metadata(Map<Kind, byte[]> blocks) {
        this.blocks = blocks;
    }

    /** The kinds present, in the order of their declaration. */
    public Set<Kind> kinds() {
        return Collections.unmodifiableSet(blocks.keySet());
    }

    /** A copy of one block. */
    public Optional<byte[]> get(Kind kind) {
        byte[] block = blocks.get(kind);
        return block == null ? Optional.empty() : Optional.of(block.clone());
    }

    /** Adds or replaces a block. An empty one is no block. */
    public Metadata with(Kind kind, byte[] block) {
        Map<Kind, byte[]> changed = new EnumMap<>(blocks);
        if (block.length == 0) {
            changed.remove(kind);
        } else {
            changed.put(kind, block.clone());
        }
        return new Metadata(changed);
    }

    /** Drops a block. */
    public Metadata without(Kind kind) {
        return with(kind, new byte[0]);
    }

    /** Drops all that can tell of people, places and times, and keeps colour, HDR levels and resolution. */
    public Metadata stripped() {
        return edited((kind, block) -> switch (kind) {
            case ICC, PNG_COLOUR, RESOLUTION, HDR -> block;
            case EXIF, XMP, IPTC, COMMENTS, PNG_TEXT, GEOTIFF -> new byte[0];
        });
    }

    /**
     * The metadata of a crop whose top left corner is at that pixel. It shows nothing of the rest of the picture:
     * thumbnails, previews and makers' notes are gone. A position on a map moves with the corner.
     */
    public Metadata forRegion(int x, int y) {
        return edited((kind, block) -> switch (kind) {
            case ICC, PNG_COLOUR, COMMENTS, RESOLUTION, HDR -> block;
            case EXIF -> Exif.forRegion(block);
            case XMP -> Xmp.forRegion(block);
            case IPTC -> Iptc.forRegion(block);
            case PNG_TEXT -> PngText.forRegion(block);
            case GEOTIFF -> GeoTags.forRegion(block, x, y);
        });
    }

    /** Whether it names a colour space, by a profile or the PNG way. Without one, the picture is sRGB. */
    public boolean describesColour() {
        return blocks.containsKey(Kind.ICC) || blocks.containsKey(Kind.PNG_COLOUR);
    }

    /** Whether its colour space has samples that are proportional to light, or nearly so (a gamma under 1.24). */
    public boolean isLinearLight() {
        return describesColour() && Profiles.isLinearLight(this);
    }

    /** One block, not to be changed; empty if there is none. */
    byte[] block(Kind kind) {
        return blocks.getOrDefault(kind, new byte[0]);
    }

    /** With each block replaced. The edit must leave its argument as it is. */
    Metadata edited(BiFunction<Kind, byte[], byte[]> edit) {
        if (blocks.isEmpty()) {
            return this;
        }
        Map<Kind, byte[]> changed = new EnumMap<>(blocks);
        changed.replaceAll(edit);
        changed.values().removeIf(block -> block.length == 0);
        return new Metadata(changed);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Metadata that
                && kinds().equals(that.kinds())
                && kinds().stream().allMatch(kind -> Arrays.equals(blocks.get(kind), that.blocks.get(kind)));
    }

    @Override
    public int hashCode() {
        return blocks.values().stream().mapToInt(Arrays::hashCode).sum();
    }

    @Override
    public String toString() {
        return "Metadata" + kinds();
    }
}
