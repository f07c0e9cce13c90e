package io.github.jlic.codec.imageio;

import com.twelvemonkeys.imageio.ImageReaderBase;
import com.twelvemonkeys.imageio.util.IIOUtil;
import io.github.jlic.codec.JlicInfo;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.parallel.Cancellation;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.spi.ImageReaderSpi;
import org.jspecify.annotations.Nullable;

/** Reads the rest of a stream as one .jlic file. Only {@link #read} decodes, and only the source region. */
final class JlicImageReader extends ImageReaderBase {
    private byte[] file = new byte[0];
    private @Nullable JlicInfo info;

    JlicImageReader(ImageReaderSpi provider) {
        super(provider);
    }

    @Override
    protected void resetMembers() {
        file = new byte[0];
        info = null;
    }

    @Override
    public int getWidth(int index) throws IOException {
        return info(index).width();
    }

    @Override
    public int getHeight(int index) throws IOException {
        return info(index).height();
    }

    @Override
    public ImageTypeSpecifier getRawImageType(int index) throws IOException {
        JlicInfo header = info(index);
        Picture pixel = Picture.blank(header.layout().withSize(1, 1)).withMetadata(header.metadata());
        return ImageTypeSpecifier.createFromRenderedImage(pixel.toImage());
    }

    @Override
    public Iterator<ImageTypeSpecifier> getImageTypes(int index) throws IOException {
        List<ImageTypeSpecifier> types = new ArrayList<>(List.of(getRawImageType(index)));
        int raw = types.get(0).getBufferedImageType();
        if (raw == BufferedImage.TYPE_3BYTE_BGR) {
            types.add(ImageTypeSpecifier.createFromBufferedImageType(BufferedImage.TYPE_INT_RGB));
            types.add(ImageTypeSpecifier.createFromBufferedImageType(BufferedImage.TYPE_INT_BGR));
        } else if (raw == BufferedImage.TYPE_4BYTE_ABGR) {
            types.add(ImageTypeSpecifier.createFromBufferedImageType(BufferedImage.TYPE_INT_ARGB));
        }
        return types.iterator();
    }

    @Override
    public BufferedImage read(int index, @Nullable ImageReadParam given) throws IOException {
        ImageReadParam param = given != null ? given : getDefaultReadParam();
        Rectangle region = new Rectangle();
        Rectangle area = new Rectangle();
        computeRegions(param, getWidth(index), getHeight(index), param.getDestination(), region, area);
        clearAbortRequest();
        processImageStarted(index);
        SharedCodec.limit().require(region.width, region.height);
        BufferedImage image;
        try {
            image = Cancellation.when(this::abortRequested, () -> SharedCodec.JLIC.decode(file, region));
        } catch (InterruptedIOException e) {
            if (!abortRequested()) {
                throw e;
            }
            processReadAborted();
            return destination(index, param);
        }
        boolean asDecoded = !hasExplicitDestination(param)
                && area.getSize().equals(region.getSize())
                && param.getSourceBands() == null
                && param.getDestinationBands() == null;
        if (!asDecoded) {
            BufferedImage destination = destination(index, param);
            checkReadParamBandSettings(
                    param,
                    image.getRaster().getNumBands(),
                    destination.getRaster().getNumBands());
            Rasters.subsample(
                    bands(image, param.getSourceBands()), param, bands(destination, param.getDestinationBands()), area);
            image = destination;
        }
        processImageProgress(100);
        processImageComplete();
        return image;
    }

    /** With chosen bands, the caller's image need not be of a type that we offer. */
    private BufferedImage destination(int index, ImageReadParam param) throws IOException {
        return param.getDestination() != null && (param.getSourceBands() != null || param.getDestinationBands() != null)
                ? param.getDestination()
                : getDestination(param, getImageTypes(index), getWidth(index), getHeight(index));
    }

    private static WritableRaster bands(BufferedImage image, int @Nullable [] bands) {
        return image.getRaster().createWritableChild(0, 0, image.getWidth(), image.getHeight(), 0, 0, bands);
    }

    private JlicInfo info(int index) throws IOException {
        checkBounds(index);
        if (info == null) {
            if (file.length == 0) {
                file = JlicFile.readAll(IIOUtil.createStreamAdapter(imageInput));
            }
            SharedCodec.limit().requireRoomFor(JlicFile.parse(file).metadata());
            info = JlicInfo.read(file);
        }
        return info;
    }
}
