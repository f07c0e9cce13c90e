package io.github.jlic.codec.format;

import static io.github.jlic.codec.format.Fields.damaged;

import io.github.jlic.codec.JlicException;
import io.github.jlic.codec.JlicException.Reason;
import java.nio.ByteBuffer;

/** What all versions share: the signature in front, and the checksum behind. */
final class Parser {
    private Parser() {}

    /** Returns the version. */
    static int checkSignature(byte[] file) throws JlicException {
        if (file.length == 0) {
            throw new JlicException(Reason.NOT_JLIC, "the file is empty");
        }
        if (!JlicFile.hasMagic(file)) {
            throw new JlicException(Reason.NOT_JLIC, "not a .jlic file");
        }
        if (file.length < JlicFile.SIGNATURE_BYTES) {
            throw Fields.truncated();
        }
        int version = Byte.toUnsignedInt(file[2]);
        if (version == 0) {
            throw damaged("its version is 0");
        }
        if (version > JlicFile.VERSION) {
            throw new JlicException(
                    Reason.VERSION,
                    "the file has format version " + version
                            + ", which needs a newer jlic; this one reads up to version " + JlicFile.VERSION);
        }
        return version;
    }

    static JlicFile parse(byte[] file) throws JlicException {
        int version = checkSignature(file);
        ByteBuffer bytes = ByteBuffer.wrap(file).position(JlicFile.SIGNATURE_BYTES);
        Fields fields = new Fields(bytes);
        JlicFile parsed;
        try {
            parsed = version == 1 ? VersionOneReader.read(fields) : SectionReader.read(fields);
            fields.take(Integer.BYTES);
        } catch (JlicException e) {
            // Without a sound checksum, an absurd field is only a symptom.
            boolean sound = endsWithChecksum(file, file.length);
            if (e.reason() == Reason.TRUNCATED) {
                throw sound ? damaged("its header claims more than its bytes can hold") : e;
            }
            throw sound ? e : wrongChecksum();
        }
        if (!endsWithChecksum(file, bytes.position())) {
            throw wrongChecksum();
        }
        if (bytes.hasRemaining()) {
            throw damaged(bytes.remaining() + " bytes follow its end");
        }
        return parsed;
    }

    private static boolean endsWithChecksum(byte[] file, int end) {
        int length = end - Integer.BYTES;
        return length > 0 && ByteBuffer.wrap(file).getInt(length) == JlicFile.checksum(file, length);
    }

    private static JlicException wrongChecksum() {
        return damaged("its checksum is wrong");
    }
}
