package io.github.jlic.torch;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads native libraries for DJL so that a redeployed application, with a new class loader, can load them again. */
public final class LibraryLoader {
    static final String BINDING = System.mapLibraryName("djl_torch");

    private LibraryLoader() {}

    /** Called by DJL. Only the binding has to belong to a class loader, and a second loader takes a copy of it. */
    @SuppressWarnings("restricted")
    public static void load(String library) throws IOException {
        Path file = Path.of(library);
        if (!library.endsWith(BINDING)) {
            SymbolLookup.libraryLookup(file, Arena.global());
            return;
        }
        try {
            System.load(library);
        } catch (UnsatisfiedLinkError taken) {
            Path folder = Files.createTempDirectory("jlic");
            Path copy = Files.copy(file, folder.resolve(BINDING));
            folder.toFile().deleteOnExit();
            copy.toFile().deleteOnExit();
            System.load(copy.toString());
        }
    }
}
