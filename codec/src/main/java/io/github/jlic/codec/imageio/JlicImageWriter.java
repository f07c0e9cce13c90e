package io.github.jlic.codec.imageio;

import com.twelvemonkeys.imageio.ImageWriterBase;
import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.parallel.Cancellation;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.Raster;
import java.awt.image.RenderedImage;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import javax.imageio.IIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.spi.ImageWriterSpi;
import org.jspecify.annotations.Nullable;

/** Writes an image of any type as a .jlic file. Its colour space is kept; ImageIO metadata is not. */
final class JlicImageWriter extends ImageWriterBase {
    JlicImageWriter(ImageWriterSpi provider) {
        super(provider);
    }

    @Override
    public ImageWriteParam getDefaultWriteParam() {
        return new JlicImageWriteParam(getLocale());
    }

    @Override
    public @Nullable IIOMetadata getDefaultImageMetadata(ImageTypeSpecifier type, @Nullable ImageWriteParam param) {
        return null;
    }

    @Override
    public @Nullable IIOMetadata convertImageMetadata(
            IIOMetadata metadata, ImageTypeSpecifier type, @Nullable ImageWriteParam param) {
        return null;
    }

    @Override
    public void write(@Nullable IIOMetadata streamMetadata, IIOImage image, @Nullable ImageWriteParam given)
            throws IOException {
        assertOutput();
        if (image.hasRaster()) {
            throw new UnsupportedOperationException("a raster has no colours; write an image");
        }
        ImageWriteParam param = given != null ? given : getDefaultWriteParam();
        BufferedImage chosen = select(image.getRenderedImage(), param);
        clearAbortRequest();
        processImageStarted(0);
        EncodeOptions options =
                JlicImageWriteParam.options(param).withProgress(share -> processImageProgress((float) (100 * share)));
        SharedCodec.limit().require(chosen.getWidth(), chosen.getHeight());
        byte[] file = {};
        try {
            file = Cancellation.when(this::abortRequested, () -> SharedCodec.JLIC.encode(chosen, options));
        } catch (InterruptedIOException e) {
            if (!abortRequested()) {
                throw e;
            }
        }
        if (abortRequested()) {
            processWriteAborted();
            return;
        }
        imageOutput.write(file);
        imageOutput.flush();
        processImageComplete();
    }

    /** The source region, subsampled. */
    private static BufferedImage select(RenderedImage image, ImageWriteParam param) throws IIOException {
        int[] bands = param.getSourceBands();
        if (bands != null
                && !Arrays.equals(
                        bands,
                        IntStream.range(0, image.getSampleModel().getNumBands()).toArray())) {
            throw new IIOException("jlic writes all bands of an image, in their order");
        }
        Rectangle region = new Rectangle(image.getMinX(), image.getMinY(), image.getWidth(), image.getHeight());
        if (param.getSourceRegion() != null) {
            region = region.intersection(param.getSourceRegion());
        }
        region.translate(param.getSubsamplingXOffset(), param.getSubsamplingYOffset());
        region.setSize(region.width - param.getSubsamplingXOffset(), region.height - param.getSubsamplingYOffset());
        if (region.isEmpty()) {
            throw new IllegalArgumentException("the source region is empty");
        }
        Rectangle area = new Rectangle(
                (region.width - 1) / param.getSourceXSubsampling() + 1,
                (region.height - 1) / param.getSourceYSubsampling() + 1);
        if (image instanceof BufferedImage buffered && area.getSize().equals(region.getSize())) {
            return buffered.getSubimage(region.x, region.y, region.width, region.height);
        }
        Raster source = image.getData(region).createChild(region.x, region.y, region.width, region.height, 0, 0, null);
        WritableRaster target = source.createCompatibleWritableRaster(area.width, area.height);
        Rasters.subsample(source, param, target, area);
        ColorModel model = image.getColorModel();
        return new BufferedImage(model, target, model.isAlphaPremultiplied(), null);
    }
}
