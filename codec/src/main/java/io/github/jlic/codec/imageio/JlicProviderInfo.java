package io.github.jlic.codec.imageio;

import com.twelvemonkeys.imageio.spi.ReaderWriterProviderInfo;

/** The names of the format and of the plug-in's classes. */
final class JlicProviderInfo extends ReaderWriterProviderInfo {
    private static final String PACKAGE = "io.github.jlic.codec.imageio.";

    JlicProviderInfo() {
        super(
                JlicProviderInfo.class,
                new String[] {"jlic", "JLIC"},
                new String[] {"jlic"},
                new String[] {"image/x-jlic"},
                PACKAGE + "JlicImageReader",
                new String[] {PACKAGE + "JlicImageReaderSpi"},
                PACKAGE + "JlicImageWriter",
                new String[] {PACKAGE + "JlicImageWriterSpi"},
                /* supportsStandardStreamMetadata= */ false,
                null,
                null,
                null,
                null,
                /* supportsStandardImageMetadata= */ false,
                null,
                null,
                null,
                null);
    }
}
