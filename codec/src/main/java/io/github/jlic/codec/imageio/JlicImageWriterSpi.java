package io.github.jlic.codec.imageio;

import com.twelvemonkeys.imageio.spi.ImageWriterSpiBase;
import java.util.Locale;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import org.jspecify.annotations.Nullable;

/** Lets ImageIO write .jlic files. */
public final class JlicImageWriterSpi extends ImageWriterSpiBase {
    /** Called by ImageIO. */
    public JlicImageWriterSpi() {
        super(new JlicProviderInfo());
    }

    @Override
    public boolean canEncodeImage(ImageTypeSpecifier type) {
        return true;
    }

    @Override
    public boolean isFormatLossless() {
        return false;
    }

    @Override
    public ImageWriter createWriterInstance(@Nullable Object extension) {
        return new JlicImageWriter(this);
    }

    @Override
    public String getDescription(@Nullable Locale locale) {
        return "jlic learned image compression writer";
    }
}
