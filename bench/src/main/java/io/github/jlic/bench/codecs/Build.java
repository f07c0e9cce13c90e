package io.github.jlic.bench.codecs;

import java.io.File;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Names the code that a model runs on, since researchers change it without changing its version. */
final class Build {
    private static final String OURS = "io.github.jlic.";

    private Build() {}

    /** A digest of all of jlic's modules and, for a plug-in architecture, of its own code and the jars it may call. */
    static String of(Class<?> architecture) throws IOException {
        Set<Path> code = new LinkedHashSet<>();
        for (URL part : Collections.list(Build.class.getClassLoader().getResources(OURS.replace('.', '/')))) {
            code.add(path(part.openConnection() instanceof JarURLConnection jar ? jar.getJarFileURL() : part));
        }
        code.add(path(architecture.getProtectionDomain().getCodeSource().getLocation()));
        if (!architecture.getName().startsWith(OURS)) {
            Pattern.compile(File.pathSeparator)
                    .splitAsStream(System.getProperty("java.class.path"))
                    .map(entry -> Path.of(entry).toAbsolutePath())
                    .filter(Files::isRegularFile)
                    .forEach(code::add);
        }
        return Digests.ofFiles(List.copyOf(code));
    }

    private static Path path(URL location) {
        return Path.of(URI.create(location.toString()));
    }
}
