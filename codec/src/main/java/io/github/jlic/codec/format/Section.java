package io.github.jlic.codec.format;

import io.github.jlic.codec.Tune;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of section in format version 2. A section's type is its kind's number, above the two flags. */
enum Section {
    METADATA(1),
    LOSSLESS(2),
    REDUCED(3),
    LATENTS(4),
    SAMPLE_MAPPING(5),
    CORRECTION(6),
    ALPHA(7),
    DETAIL(8);

    /** A reader that does not know the kind must refuse the file, rather than pass over the section. */
    static final int MUST_UNDERSTAND = 1;

    /** Only the checksum follows. */
    static final int LAST = 2;

    static final int FLAG_BITS = 2;

    /** The tunes by their numbers, which stand above the quality's 14 bits. */
    static final List<Tune> TUNES = List.of(Tune.PSNR, Tune.LOOK);

    static final int QUALITY_BITS = 14;

    final int number;

    Section(int number) {
        this.number = number;
    }

    static Optional<Section> numbered(int number) {
        return Stream.of(values()).filter(section -> section.number == number).findFirst();
    }
}
