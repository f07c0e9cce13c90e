package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** The block of {@link Kind#IPTC}, and the Photoshop resources that files wrap it in. */
final class Iptc {
    private static final byte DATA_SET = 0x1C;
    private static final int HEADER_BYTES = 5;
    private static final int APPLICATION_RECORD = 2;
    private static final int FIRST_PREVIEW_FIELD = 200;
    private static final int LAST_PREVIEW_FIELD = 202;
    private static final int RASTERISED_CAPTION = 125;

    private static final int RESOURCE = 0x3842494D;
    private static final int IPTC_RESOURCE = 0x404;
    private static final int FIRST_PATH = 2000;
    private static final int LAST_PATH = 2997;

    private Iptc() {}

    /** Takes IPTC from Photoshop's resources, or as it is. The other resources are settings and previews, or paths. */
    static void read(byte[] bytes, Findings findings) {
        if (bytes.length > 0 && bytes[0] == DATA_SET) {
            findings.keep(Kind.IPTC, bytes);
            return;
        }
        ByteBuffer in = ByteBuffer.wrap(bytes);
        while (in.remaining() >= 12 && in.getInt() == RESOURCE) {
            int id = in.getChar();
            int nameBytes = Byte.toUnsignedInt(in.get()) | 1;
            int length = in.remaining() < nameBytes + 4 ? -1 : in.getInt(in.position() + nameBytes);
            if (length < 0 || length > in.remaining() - nameBytes - 4) {
                findings.unusable("Photoshop data");
                return;
            }
            byte[] data = new byte[length];
            in.position(in.position() + nameBytes + 4).get(data);
            in.position(Math.min(in.limit(), in.position() + length % 2));
            if (id == IPTC_RESOURCE) {
                findings.keep(Kind.IPTC, data);
            } else if (id >= FIRST_PATH && id <= LAST_PATH) {
                findings.lost("Photoshop paths");
            }
        }
    }

    static byte[] asPhotoshopResource(byte[] block) {
        ByteBuffer resource = ByteBuffer.allocate(12 + block.length + block.length % 2);
        resource.putInt(RESOURCE).putShort((short) IPTC_RESOURCE).putShort((short) 0);
        return resource.putInt(block.length).put(block).array();
    }

    /** Without previews and other images. Only those need a length of more than two bytes, and they come last. */
    static byte[] forRegion(byte[] block) {
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        ByteBuffer in = ByteBuffer.wrap(block);
        for (int at = 0; at + HEADER_BYTES <= block.length && block[at] == DATA_SET; ) {
            int size = HEADER_BYTES + in.getShort(at + 3);
            if (size < HEADER_BYTES || size > block.length - at) {
                break;
            }
            int record = Byte.toUnsignedInt(block[at + 1]);
            int field = Byte.toUnsignedInt(block[at + 2]);
            boolean image =
                    field == RASTERISED_CAPTION || (field >= FIRST_PREVIEW_FIELD && field <= LAST_PREVIEW_FIELD);
            if (record < APPLICATION_RECORD || (record == APPLICATION_RECORD && !image)) {
                kept.write(block, at, size);
            }
            at += size;
        }
        return kept.toByteArray();
    }
}
