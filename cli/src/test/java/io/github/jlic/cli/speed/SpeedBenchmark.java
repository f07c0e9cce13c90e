package io.github.jlic.cli.speed;

import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.models.Engine;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** Times the engines and each interface on pictures of four sizes, beside AVIF and JPEG XL. docs/performance.md says how to run it. */
public final class SpeedBenchmark {
    private static final int[][] SIZES = {{64, 64}, {256, 256}, {768, 512}, {3777, 2333}};
    private static final int ENGINE_RUNS = 20;
    private static final int FOLDER_FILES = 200;

    private final Path scratch;
    private final List<Picture> pictures = new ArrayList<>();

    /** Prepares for one picture, and returns what is to be timed. */
    private interface Case {
        Callable<?> prepare(Picture picture) throws Exception;
    }

    private SpeedBenchmark(Picture photo, Path scratch) {
        this.scratch = scratch;
        for (int[] size : SIZES) {
            pictures.add(mirrored(photo, size[0], size[1]));
        }
    }

    /** Takes the paths of a photograph and of a screenshot, both 8-bit RGB. With no screenshot it times only the engines. */
    public static void main(String[] arguments) throws Exception {
        Path scratch = Files.createTempDirectory("jlic-speed");
        try {
            SpeedBenchmark benchmark = new SpeedBenchmark(Pictures.read(Path.of(arguments[0])), scratch);
            benchmark.engines();
            if (arguments.length == 1) {
                return;
            }
            System.out.println("\n| Median ms | 64x64 | 256x256 | 768x512 | 3777x2333 |\n|---|--:|--:|--:|--:|");
            benchmark.library();
            new SpeedBenchmark(Pictures.read(Path.of(arguments[1])), scratch).graphics();
            benchmark.commands();
            benchmark.manyPictures();
        } finally {
            try (Stream<Path> files = Files.walk(scratch)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }

    private void engines() throws Exception {
        System.out.println("| Median ms | Threads | Java encode | PyTorch encode | Java decode | PyTorch decode |");
        System.out.println("|---|--:|--:|--:|--:|--:|");
        for (int threads = 1; threads <= 2; threads++) {
            try (Jlic java = Jlic.builder().engine(Engine.JAVA).threads(threads).open();
                    Jlic torch =
                            Jlic.builder().engine(Engine.TORCH).threads(threads).open()) {
                for (Picture picture : pictures.subList(0, 3).reversed()) {
                    byte[] file = java.encode(picture, EncodeOptions.DEFAULT);
                    String cells = cells(
                            ENGINE_RUNS,
                            List.of(
                                    () -> java.encode(picture, EncodeOptions.DEFAULT),
                                    () -> torch.encode(picture, EncodeOptions.DEFAULT),
                                    () -> java.decodePicture(file),
                                    () -> torch.decodePicture(file)));
                    System.out.println(
                            "| " + picture.width() + "x" + picture.height() + " | " + threads + " |" + cells);
                }
            }
        }
    }

    private void library() throws Exception {
        try (Jlic jlic = Jlic.open()) {
            bothWays(jlic, EncodeOptions.DEFAULT, "");
            bothWays(jlic, EncodeOptions.lossless(), ", lossless");
            row("API encode to 0.5 bpp", picture -> () -> jlic.encode(picture, EncodeOptions.bitsPerPixel(0.5)));
            row(
                    "ImageIO.write",
                    picture -> () -> ImageIO.write(picture.toImage(), "jlic", new ByteArrayOutputStream()));
            row("ImageIO.read", picture -> {
                byte[] file = jlic.encode(picture, EncodeOptions.DEFAULT);
                return () -> ImageIO.read(new ByteArrayInputStream(file));
            });
        }
    }

    private void graphics() throws Exception {
        try (Jlic jlic = Jlic.open()) {
            bothWays(jlic, EncodeOptions.DEFAULT, ", screenshot");
        }
    }

    private void bothWays(Jlic jlic, EncodeOptions options, String suffix) throws Exception {
        row("API encode" + suffix, picture -> {
            BufferedImage image = picture.toImage();
            return () -> jlic.encode(image, options);
        });
        row("API decode" + suffix, picture -> {
            byte[] file = jlic.encode(picture, options);
            return () -> jlic.decode(file);
        });
    }

    private void commands() throws Exception {
        for (Picture picture : pictures) {
            Pictures.write(picture, Path.of(file(picture, "png")));
        }
        row("`jlic encode`, cold", p -> () -> run("./jlic", "encode", "-f", file(p, "png"), file(p, "jlic")));
        row("`jlic decode`, cold", p -> () -> run("./jlic", "decode", "-f", file(p, "jlic"), file(p, "out.png")));
        row(
                "`jlic decode --engine torch`, cold",
                p -> () -> run("./jlic", "decode", "--engine=torch", "-f", file(p, "jlic"), file(p, "out.png")));
        row("`jlic info`, cold", p -> () -> run("./jlic", "info", file(p, "jlic")));
        row(
                "`avifenc -s 6 -y 444 -j 2`",
                p -> () -> run("avifenc", "-s", "6", "-y", "444", "-j", "2", file(p, "png"), file(p, "avif")));
        row("`avifdec -j 2`", p -> () -> run("avifdec", "-j", "2", file(p, "avif"), file(p, "out.png")));
        row("`avifdec -j 2 --info`, no PNG", p -> () -> run("avifdec", "-j", "2", "--info", file(p, "avif")));
        row("`cjxl -d 2`", p -> () -> run("cjxl", "-d", "2", file(p, "png"), file(p, "jxl")));
        row("`djxl`", p -> () -> run("djxl", file(p, "jxl"), file(p, "out.png")));
        row("`djxl`, no PNG", p -> () -> run("djxl", file(p, "jxl")));
    }

    private void manyPictures() throws Exception {
        Picture small = pictures.get(1);
        Path folder = Files.createDirectory(scratch.resolve("folder"));
        for (int i = 0; i < FOLDER_FILES; i++) {
            Files.copy(Path.of(file(small, "png")), folder.resolve(i + ".png"));
        }
        System.out.println("\n| " + FOLDER_FILES + " pictures of 256x256, ms | 1 thread | 2 threads |\n|---|--:|--:|");
        StringBuilder command = new StringBuilder("| `jlic encode FOLDER`, cold |");
        StringBuilder callers = new StringBuilder("| Callers of one `Jlic`, one to a thread |");
        for (int threads = 1; threads <= 2; threads++) {
            String option = "--threads=" + threads;
            command.append(cell(() -> run("./jlic", "encode", "-f", option, folder.toString(), folder + "-out")));
            ExecutorService pool = Executors.newFixedThreadPool(threads);
            try (Jlic jlic = Jlic.builder().threads(threads).open()) {
                Callable<byte[]> encode = () -> jlic.encode(small, EncodeOptions.DEFAULT);
                callers.append(cell(() -> {
                    for (Future<byte[]> result : pool.invokeAll(Collections.nCopies(FOLDER_FILES, encode))) {
                        result.get();
                    }
                    return null;
                }));
            } finally {
                pool.shutdown();
            }
        }
        System.out.println(command + "\n" + callers);
    }

    private void row(String name, Case timed) throws Exception {
        StringBuilder row = new StringBuilder("| " + name + " |");
        for (Picture picture : pictures) {
            row.append(cell(timed.prepare(picture)));
        }
        System.out.println(row);
    }

    private static String cell(Callable<?> work) throws Exception {
        return cells(1, List.of(work));
    }

    /** Takes turns, for at least a second each and {@code runs} times, and gives the medians of the later half. */
    private static String cells(int runs, List<Callable<?>> works) throws Exception {
        List<double[]> turns = new ArrayList<>();
        for (long end = System.nanoTime() + works.size() * 1_000_000_000L;
                turns.size() < runs || System.nanoTime() < end; ) {
            double[] times = new double[works.size()];
            for (int i = 0; i < times.length; i++) {
                long start = System.nanoTime();
                works.get(i).call();
                times[i] = (System.nanoTime() - start) / 1e6;
            }
            turns.add(times);
        }
        List<double[]> warm = turns.subList(turns.size() / 2, turns.size());
        return IntStream.range(0, works.size())
                .mapToObj(i ->
                        warm.stream().map(times -> times[i]).sorted().toList().get(warm.size() / 2))
                .map(median -> String.format(Locale.ROOT, median < 10 ? " %.1f |" : " %.0f |", median))
                .collect(Collectors.joining());
    }

    private static Process run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        if (process.waitFor() != 0) {
            throw new IOException("failed: " + String.join(" ", command));
        }
        return process;
    }

    private String file(Picture picture, String extension) {
        return scratch.resolve(picture.width() + "." + extension).toString();
    }

    private static Picture mirrored(Picture photo, int width, int height) {
        Picture picture = Picture.blank(PictureLayout.rgb(width, height));
        int[] row = new int[3 * width];
        for (int y = 0; y < height; y++) {
            int[] source = photo.read(0, mirrored(y, photo.height()), photo.width(), 1);
            for (int i = 0; i < row.length; i++) {
                row[i] = source[3 * mirrored(i / 3, photo.width()) + i % 3];
            }
            picture.write(0, y, width, 1, row);
        }
        return picture;
    }

    private static int mirrored(int index, int length) {
        int phase = index % (2 * length);
        return Math.min(phase, 2 * length - 1 - phase);
    }
}
