package io.github.jlic.codec.imageio;

import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Target;
import java.util.Locale;
import javax.imageio.ImageWriteParam;
import org.jspecify.annotations.Nullable;

/** Compression quality from 0 to 1 stands for jlic's 0 to 100, so 1 is lossless. */
final class JlicImageWriteParam extends ImageWriteParam {
    private static final String TYPE = "JLIC";

    JlicImageWriteParam(@Nullable Locale locale) {
        super(locale);
        canWriteCompressed = true;
        compressionTypes = new String[] {TYPE};
        setDefaults();
    }

    /** For parameters of any origin. Disabled compression means lossless. */
    static EncodeOptions options(ImageWriteParam param) {
        return switch (param.canWriteCompressed() ? param.getCompressionMode() : MODE_DEFAULT) {
            case MODE_EXPLICIT -> EncodeOptions.quality(Math.round(param.getCompressionQuality() * 10_000) / 100.0);
            case MODE_DISABLED -> EncodeOptions.lossless();
            default -> EncodeOptions.DEFAULT;
        };
    }

    @Override
    public void unsetCompression() {
        super.unsetCompression();
        setDefaults();
    }

    @Override
    public boolean isCompressionLossless() {
        return getCompressionQuality() == 1;
    }

    private void setDefaults() {
        compressionType = TYPE;
        compressionQuality = Target.Default.QUALITY / 100f;
    }
}
