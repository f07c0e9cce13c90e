package io.github.jlic.codec.format;

import static io.github.jlic.codec.format.Fields.SHORTEST_STREAM;
import static io.github.jlic.codec.format.Fields.damaged;

import io.github.jlic.codec.JlicException;
import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.correction.Correction;
import io.github.jlic.codec.correction.Detail;
import io.github.jlic.codec.image.Metadata.Kind;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.models.coding.TileGrid;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the typed sections of format version 2. */
final class SectionReader {
    private final PictureLayout layout;
    private final Map<Kind, MetadataBlock> metadata = new EnumMap<>(Kind.class);
    private final Map<Section, Fields> sections = new EnumMap<>(Section.class);

    private SectionReader(PictureLayout layout) {
        this.layout = layout;
    }

    static JlicFile read(Fields fields) throws JlicException {
        int flags = fields.uint8();
        if (flags > (JlicFile.GREY | JlicFile.ALPHA | JlicFile.DEEP)) {
            throw newer("samples of an unknown kind");
        }
        SectionReader reader = new SectionReader(fields.layout(flags));
        int type;
        do {
            type = fields.number(0, Integer.MAX_VALUE, "the type of a section");
            reader.add(type, new Fields(fields.take(fields.number(0, Integer.MAX_VALUE, "the length of a section"))));
        } while ((type & Section.LAST) == 0);
        Content content = reader.content();
        if (!reader.sections.isEmpty()) {
            throw damaged("its sections do not go together");
        }
        return new JlicFile(reader.layout, List.copyOf(reader.metadata.values()), content);
    }

    private void add(int type, Fields body) throws JlicException {
        boolean vital = (type & Section.MUST_UNDERSTAND) != 0;
        Optional<Section> section = Section.numbered(type >> Section.FLAG_BITS);
        if (section.isEmpty() && vital) {
            throw newer("a section of kind " + (type >> Section.FLAG_BITS));
        } else if (section.equals(Optional.of(Section.METADATA))) {
            addMetadata(body, vital);
        } else if (section.isPresent() && sections.put(section.get(), body) != null) {
            throw damaged("it has a section twice");
        }
    }

    private void addMetadata(Fields body, boolean vital) throws JlicException {
        int number = body.number(0, Integer.MAX_VALUE, "the kind of metadata");
        Optional<Kind> kind = Stream.of(Kind.values())
                .filter(known -> known.number() == number)
                .findFirst();
        if (kind.isPresent()) {
            int length = body.number(1, MetadataBlock.MAX_LENGTH, "the length of metadata");
            ByteBuffer stored = body.rest(1);
            if (stored.remaining() > length
                    || metadata.put(kind.get(), new MetadataBlock(kind.get(), length, stored)) != null) {
                throw damaged("its " + kind.get().label() + " block is impossible");
            }
        } else if (vital) {
            throw newer("metadata of kind " + number);
        }
    }

    /** Takes the sections that it uses out of {@link #sections}. */
    private Content content() throws JlicException {
        if (sections.containsKey(Section.LOSSLESS)) {
            return new Content.Lossless(layer(take(Section.LOSSLESS), SHORTEST_STREAM));
        }
        if (sections.containsKey(Section.REDUCED)) {
            Fields body = take(Section.REDUCED);
            return new Content.Reduced(body.quality(), layer(body, SHORTEST_STREAM));
        }
        return new Content.Learned(
                latents(take(Section.LATENTS)),
                sections.containsKey(Section.SAMPLE_MAPPING)
                        ? mapping(take(Section.SAMPLE_MAPPING))
                        : SampleMapping.plain(layout),
                sections.containsKey(Section.DETAIL) ? Optional.of(detail(take(Section.DETAIL))) : Optional.empty(),
                sections.containsKey(Section.CORRECTION)
                        ? Optional.of(correction(take(Section.CORRECTION)))
                        : Optional.empty(),
                layout.alpha() ? Optional.of(layer(take(Section.ALPHA), SHORTEST_STREAM)) : Optional.empty());
    }

    private Fields take(Section section) throws JlicException {
        Fields body = sections.remove(section);
        if (body == null) {
            throw damaged("a section is missing");
        }
        return body;
    }

    private Content.Latents latents(Fields body) throws JlicException {
        int modelId = body.int32();
        int packed = body.uint16();
        int tune = packed >> Section.QUALITY_BITS;
        if (tune >= Section.TUNES.size()) {
            throw newer("the tune " + tune);
        }
        int side = body.number(TileGrid.MIN_SIDE, TileGrid.MAX_SIDE, "the side of a tile");
        TileGrid grid = new TileGrid(layout.width(), layout.height(), side);
        return new Content.Latents(
                modelId,
                Section.TUNES.get(tune),
                packed % (1 << Section.QUALITY_BITS),
                grid,
                tiles(body, grid.count(), SHORTEST_STREAM));
    }

    private SampleMapping mapping(Fields body) throws JlicException {
        int low = body.number(0, layout.maxSample() - SampleMapping.MIN_RANGE, "the range of the samples");
        int high = body.number(low + SampleMapping.MIN_RANGE, layout.maxSample(), "the range of the samples");
        return new SampleMapping(low, high, body.number(0, 1, "the curve of the samples") == 1);
    }

    private Detail detail(Fields body) throws JlicException {
        return new Detail(body.number(1, Integer.MAX_VALUE, "the step of the detail"), layer(body, 0));
    }

    private Correction correction(Fields body) throws JlicException {
        return new Correction(body.number(1, layout.maxSample(), "the step of the correction"), layer(body, 0));
    }

    private Layer layer(Fields body, int shortest) throws JlicException {
        int tileSize = 1
                << body.number(
                        Serialiser.log(Layer.SMALL_TILE), Serialiser.log(Layer.LARGE_TILE), "the side of a tile");
        int count = Layer.tiles(layout.width(), layout.height(), tileSize).size();
        return new Layer(tileSize, tiles(body, count, shortest));
    }

    /** The last tile needs no length, as it ends with the section. */
    private static List<ByteBuffer> tiles(Fields body, int count, int shortest) throws JlicException {
        List<ByteBuffer> tiles = body.chunks(count - 1, shortest);
        tiles.add(body.rest(shortest));
        return tiles;
    }

    private static JlicException newer(String what) {
        return new JlicException(Reason.VERSION, "the file has " + what + ", which needs a newer jlic");
    }
}
