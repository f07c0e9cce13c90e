package io.github.jlic.models.tensor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What the processor can do. */
public final class Cpu {
    private static final boolean BFLOAT16 = System.getenv("ONEDNN_MAX_CPU_ISA") == null && hasFlag("avx512_bf16");

    private Cpu() {}

    /** Whether it multiplies bfloat16 in hardware. PyTorch's own answer includes an emulation that is slow. */
    public static boolean hasBfloat16() {
        return BFLOAT16;
    }

    private static boolean hasFlag(String flag) {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("flags")).limit(1).anyMatch(line -> line.contains(flag));
        } catch (IOException notLinux) {
            return false;
        }
    }
}
