package io.github.jlic.codec.image;

import java.io.IOException;

/** An open file of one kind. Each kind reads its own structure and metadata. */
interface ImageFile {
    /** The frames of an animation, or the pages of a document. Thumbnails do not count. */
    int frames() throws IOException;

    /** The pixels that reading a frame takes memory for, from the header alone. */
    long pixels(int frame) throws IOException;

    /** A frame as it is stored, before EXIF orientation, with all metadata found. */
    Picture read(int frame, Findings findings) throws IOException;
}
