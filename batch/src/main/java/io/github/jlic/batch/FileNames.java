package io.github.jlic.batch;

import java.util.Locale;
import java.util.Set;

/** What the name of a file, without its folder, says about it. */
public final class FileNames {
    /** The extension of our files. */
    public static final String JLIC = "jlic";

    private static final Set<String> IMAGE_EXTENSIONS = Set.of(
            ("png apng jpg jpeg jpe jfif mpo tif tiff webp gif bmp pbm pgm ppm pnm pam pfm heic heif avif jxl jp2 j2k"
                            + " exr hdr psd tga qoi dng cr2 cr3 nef arw orf raf rw2")
                    .split(" ", -1));

    private FileNames() {}

    /** Such a file is a picture to its owner, so it is neither passed over in silence nor written to. */
    public static boolean isImage(String name) {
        return IMAGE_EXTENSIONS.contains(extension(name));
    }

    /** macOS keeps the attributes of x.jpg in ._x.jpg on foreign disks. */
    static boolean isSidecar(String name) {
        return name.startsWith("._");
    }

    /** In lower case, and empty if there is none. A leading dot starts no extension. */
    public static String extension(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 1 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    /** The name with another extension. */
    public static String withExtension(String name, String extension) {
        int dot = name.lastIndexOf('.');
        return (dot < 1 ? name : name.substring(0, dot)) + "." + extension;
    }
}
