package io.github.jlic.models.compressai;

import io.github.jlic.models.Conditions;
import io.github.jlic.models.Model;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.coding.Settings;
import io.github.jlic.models.coding.TileGrid;
import io.github.jlic.models.coding.TiledCoder;
import io.github.jlic.models.compatible.CompatibleCoder;
import io.github.jlic.parallel.Workers;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Times untrained models of full width on one thread: {@code FamilyBenchmark IMAGE NAME[=SHAPE]...}. Prints the median
 * CPU seconds of three warm runs.
 */
public final class FamilyBenchmark {
    private FamilyBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        Pixels picture = Pixels.read(Path.of(arguments[0]));
        int width = picture.width;
        int height = picture.height;
        Pixels sink = picture.blank();
        System.out.println("architecture, CompressAI's format: encode, decode, .jlic: encode, decode");
        for (String argument : Arrays.asList(arguments).subList(1, arguments.length)) {
            String[] nameAndShape = argument.split("=", 2);
            ModelFile file = Untrained.model(nameAndShape[0], nameAndShape.length > 1 ? nameAndShape[1] : "{}");
            try (CompatibleCoder compatible = CompatibleCoder.load(file, 1);
                    Model model = Model.load(file)) {
                TiledCoder tiled = new TiledCoder(model, new Workers(1));
                List<byte[]> strings = compatible.encode(width, height, picture);
                List<ByteBuffer> streams =
                        tiled.encode(new TileGrid(width, height), picture, new Settings(false, 1), null).stream()
                                .map(ByteBuffer::wrap)
                                .toList();
                System.out.printf(
                        Locale.ROOT,
                        "%s, %.2f, %.2f, %.2f, %.2f%n",
                        argument,
                        seconds(() -> compatible.encode(width, height, picture)),
                        seconds(() -> compatible.decode(width, height, strings, sink)),
                        seconds(() -> tiled.encode(new TileGrid(width, height), picture, new Settings(false, 1), null)),
                        seconds(() -> tiled.decode(
                                new TileGrid(width, height), Conditions.of(false, 1), streams, picture.all(), sink)));
            }
        }
    }

    private static double seconds(Runnable work) {
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        double[] times = new double[3];
        for (int i = 0; i < times.length; i++) {
            long start = clock.getCurrentThreadCpuTime();
            work.run();
            times[i] = (clock.getCurrentThreadCpuTime() - start) / 1e9;
        }
        Arrays.sort(times);
        return times[times.length / 2];
    }
}
