package io.github.jlic.bench.result;

import java.util.Set;

/** Names of images and curves, which come from users. */
public final class Names {
    private Names() {}

    /** The name, numbered if it is taken. What is returned joins {@code taken}. */
    public static String unused(String name, Set<String> taken) {
        String candidate = name;
        for (int number = 2; !taken.add(candidate); number++) {
            candidate = name + "-" + number;
        }
        return candidate;
    }

    /** A count with its noun: "1 image", "2 images". */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
