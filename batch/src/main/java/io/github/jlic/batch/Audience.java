package io.github.jlic.batch;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;

import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;

/**
 * Who may read an input, file or folder. Nobody else may read what is made from it.
 *
 * @param group the name of the input's group
 * @param members whether those in that group may
 * @param others whether the rest may
 */
public record Audience(String group, boolean members, boolean others) {
    /** That of an input which has no permissions, such as a pipe. */
    public static final Audience EVERYONE = new Audience("", true, true);

    /** That of a file. */
    public static Audience ofFile(Set<PosixFilePermission> permissions, String group) {
        return new Audience(group, permissions.contains(GROUP_READ), permissions.contains(OTHERS_READ));
    }

    /** Those who may both list and enter a folder. */
    public static Audience ofFolder(Set<PosixFilePermission> permissions, String group) {
        return new Audience(
                group,
                permissions.containsAll(Set.of(GROUP_READ, GROUP_EXECUTE)),
                permissions.containsAll(Set.of(OTHERS_READ, OTHERS_EXECUTE)));
    }

    /** Whether nobody is shut out. */
    public boolean isEveryone() {
        return members && others;
    }

    /** What is left of an output's usual permissions. Under another group, anybody could fall into either class. */
    public Set<PosixFilePermission> limit(Set<PosixFilePermission> usual, String outputGroup) {
        boolean known = isEveryone() || group.equals(outputGroup);
        Set<PosixFilePermission> left = new HashSet<>(usual);
        left.retainAll(PosixFilePermissions.fromString(
                "rwx" + (known && members ? "rwx" : "---") + (known && others ? "rwx" : "---")));
        return left;
    }
}
