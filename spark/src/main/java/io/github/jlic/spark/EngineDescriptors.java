package io.github.jlic.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.util.Collections;
import java.util.jar.JarEntry;
import org.apache.spark.util.MutableURLClassLoader;

/**
 * The engine of every platform describes itself in a resource of the same name, so one jar can show only one. The build
 * keeps each in a folder of its own, and those folders join the class path here, for DJL to choose from.
 */
final class EngineDescriptors {
    static final String NAME = "native/lib/pytorch.properties";

    private EngineDescriptors() {}

    static void addToClassPath() {
        if (EngineDescriptors.class.getClassLoader() instanceof MutableURLClassLoader loader) {
            try {
                addTo(loader);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    static void addTo(MutableURLClassLoader loader) throws IOException {
        URL folder = loader.findResource("engines/");
        if (folder != null && folder.openConnection() instanceof JarURLConnection jar) {
            for (JarEntry entry : Collections.list(jar.getJarFile().entries())) {
                String name = entry.getName();
                if (name.endsWith("/" + NAME)) {
                    String root = name.substring(0, name.length() - NAME.length());
                    loader.addURL(URI.create("jar:" + jar.getJarFileURL() + "!/" + root).toURL());
                }
            }
        }
    }
}
