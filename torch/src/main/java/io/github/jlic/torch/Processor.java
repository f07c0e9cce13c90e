package io.github.jlic.torch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What the processor can do. */
final class Processor {
    /** Whether it multiplies bfloat16 in hardware. PyTorch's own answer includes an emulation that is slow. */
    static final boolean HAS_BFLOAT16 = System.getenv("ONEDNN_MAX_CPU_ISA") == null && hasFlag("avx512_bf16");

    private Processor() {}

    private static boolean hasFlag(String flag) {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("flags")).limit(1).anyMatch(line -> line.contains(flag));
        } catch (IOException notLinux) {
            return false;
        }
    }
}
