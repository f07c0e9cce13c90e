package com.example;

import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.JlicInfo;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.codec.quality.Distortion;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** Takes an image through jlic in both ways. The arguments are the image and a folder for the results. */
public final class Embedding {
    private Embedding() {}

    public static void main(String[] arguments) throws IOException {
        Path image = Path.of(arguments[0]);
        Path folder = Path.of(arguments[1]);
        throughTheApi(image, folder.resolve("api.jlic"));
        throughImageIo(image, folder.resolve("imageio.jlic"));
    }

    /** The API keeps EXIF and XMP, and can aim for a size. */
    private static void throughTheApi(Path image, Path file) throws IOException {
        Picture picture = Pictures.read(image);
        try (Jlic jlic = Jlic.open()) {
            Files.write(file, jlic.encode(picture, EncodeOptions.bitsPerPixel(0.8)));
            describe(file, picture, jlic.decodePicture(Files.readAllBytes(file)));
        }
    }

    /** Code that knows only ImageIO needs nothing but the jars on its class path. */
    private static void throughImageIo(Path image, Path file) throws IOException {
        BufferedImage original = ImageIO.read(image.toFile());
        if (!ImageIO.write(original, "jlic", file.toFile())) {
            throw new IOException("the jlic plug-in is not on the class path");
        }
        describe(file, Picture.of(original), Picture.of(ImageIO.read(file.toFile())));
    }

    private static void describe(Path file, Picture original, Picture decoded) throws IOException {
        JlicInfo info = JlicInfo.read(file);
        double psnr = Distortion.psnr(Distortion.between(original, decoded).mse());
        System.out.printf("%s: %d bytes, %.3f bpp, %.2f dB%n", file, info.bytes(), info.bitsPerPixel(), psnr);
    }
}
