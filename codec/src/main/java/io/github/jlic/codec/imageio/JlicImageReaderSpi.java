package io.github.jlic.codec.imageio;

import com.twelvemonkeys.imageio.spi.ImageReaderSpiBase;
import io.github.jlic.codec.JlicInfo;
import java.io.EOFException;
import java.io.IOException;
import java.util.Locale;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/** Lets ImageIO read .jlic files. */
public final class JlicImageReaderSpi extends ImageReaderSpiBase {
    /** Called by ImageIO. */
    public JlicImageReaderSpi() {
        super(new JlicProviderInfo());
    }

    @Override
    public boolean canDecodeInput(Object source) throws IOException {
        if (!(source instanceof ImageInputStream stream)) {
            return false;
        }
        byte[] start = new byte[JlicInfo.SIGNATURE_BYTES];
        stream.mark();
        try {
            stream.readFully(start);
            return JlicInfo.isJlic(start);
        } catch (EOFException tooShort) {
            return false;
        } finally {
            stream.reset();
        }
    }

    @Override
    public ImageReader createReaderInstance(@Nullable Object extension) {
        return new JlicImageReader(this);
    }

    @Override
    public String getDescription(@Nullable Locale locale) {
        return "jlic learned image compression reader";
    }
}
