package io.github.jlic.codec.image;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What travels with a picture beside its samples: at most one block of bytes of each kind. Immutable. */
public final class Metadata {
    /** No blocks: the picture is sRGB. */
    public static final Metadata NONE = new Metadata(new EnumMap<>(Kind.class));

    /** The kinds of block. A file that is to keep a picture as it looks stores all of them. */
    public enum Kind {
        /** An RGB or grey ICC profile. */
        ICC(0),
        /** A TIFF structure, from its byte-order mark on. Its orientation, if it has one, says upright. */
        EXIF(1),
        /** An XMP packet. */
        XMP(2),
        /**
         * Colour described the PNG way, in far fewer bytes than a profile: the gAMA, cHRM and cICP chunks, each as its
         * four-letter name followed by its 4, 32 or 4 bytes of data.
         */
        PNG_COLOUR(3);

        private final int number;

        Kind(int number) {
            this.number = number;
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

    /** Drops EXIF and XMP, and keeps what decides how the picture looks. */
    public Metadata stripped() {
        return without(Kind.EXIF).without(Kind.XMP);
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
