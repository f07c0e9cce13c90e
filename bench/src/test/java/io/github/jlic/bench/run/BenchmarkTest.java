package io.github.jlic.bench.run;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.jlic.bench.Fixtures;
import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.codecs.Coder;
import io.github.jlic.bench.result.Result;
import io.github.jlic.bench.result.ResultFile;
import io.github.jlic.bench.result.Sweep;
import io.github.jlic.codec.Tune;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.codec.quality.Metric;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkTest {
    private final AtomicInteger calls = new AtomicInteger();

    @TempDir
    Path images;

    @TempDir
    Path cache;

    private Codec jpeg;

    @BeforeEach
    void oneImage() throws IOException {
        jpeg = Fixtures.codecs(cache, "", "jpeg").getFirst().withSettings(List.of("20", "80"));
        Pictures.write(Fixtures.waves(170, 165, 1), images.resolve("a.png"));
    }

    @Test
    void onlyWhatIsMissingIsMeasured() throws IOException {
        Run first = run(counted("1", "low"));
        assertThat(calls.getAndSet(0)).isEqualTo(1);

        Files.writeString(cache.resolve("measurements.jsonl"), "\n{\"key\":\"cut sh", APPEND);
        Files.move(images.resolve("a.png"), images.resolve("renamed.png"));
        assertThat(run(counted("1", "low")).images().getFirst().sweeps())
                .isEqualTo(first.images().getFirst().sweeps());
        assertThat(calls).hasValue(0);

        run(counted("1", "low", "high"));
        run(counted("1", "low", "high"));
        assertThat(calls.getAndSet(0)).as("a new setting").isEqualTo(1);

        run(counted("2", "low"));
        assertThat(calls.getAndSet(0)).as("a new version").isEqualTo(1);

        Pictures.write(Fixtures.waves(170, 165, 2), images.resolve("renamed.png"));
        run(counted("2", "low"));
        assertThat(calls).as("new content").hasValue(1);
    }

    @Test
    void imagesWithoutAValueLeaveTheMetricAndItsRate() throws IOException {
        Sweep alone = new Summary(run(jpeg)).results().getFirst().means();
        Picture grey = Picture.blank(PictureLayout.rgb(8, 8));
        int[] samples = new int[3 * 64];
        Arrays.fill(samples, 128);
        grey.write(0, 0, 8, 8, samples);
        Pictures.write(grey, images.resolve("flat.png"));

        var summary = new Summary(run(jpeg, Fixtures.codecs(cache, "", "png").getFirst()));
        ResultFile.write(summary.results().getFirst(), cache.resolve("jpeg.json"));
        Result saved = ResultFile.read(cache.resolve("jpeg.json"));

        assertThat(saved.images()).containsOnlyKeys("a.png", "flat.png");
        for (Metric metric : EnumSet.range(Metric.PSNR_RGB, Metric.MS_SSIM_RGB)) {
            assertThat(saved.means().points(metric)).hasSize(2).isEqualTo(alone.points(metric));
        }
        assertThat(summary.notes()).hasSize(4).allMatch(note -> note.endsWith("flat.png."));
        assertThat(summary.results().get(1).means().isLossless()).isTrue();
    }

    @Test
    void otherFilesAreCountedAndDamagedImagesNamed() throws IOException {
        Files.writeString(images.resolve("README"), "text");
        Files.createFile(images.resolve("empty"));
        Files.write(images.resolve("cut.png"), Arrays.copyOf(Files.readAllBytes(images.resolve("a.png")), 500));
        var summary = new Summary(run(jpeg));
        assertThat(summary.images()).isEqualTo(1);
        assertThat(summary.notes()).hasSize(2);
        assertThat(summary.notes().getFirst()).startsWith("Skipped 2 files");
        assertThat(summary.notes().get(1)).startsWith("Skipped cut.png");
    }

    @Test
    void aFailureCostsItsImageOrItsCodecButNotTheRun() throws IOException {
        for (int i = 0; i < 5; i++) {
            Pictures.write(Fixtures.waves(20 + i, 20, i), images.resolve("small" + i + ".png"));
        }
        Codec picky = codec("picky", "1", List.of("50"), (source, setting) -> {
            if (source.picture().width() == 21) {
                throw new IOException("no odd sizes");
            }
            return jpeg.coder().run(source, setting);
        });
        Codec broken = codec("broken", "2", List.of("50"), (source, setting) -> {
            calls.incrementAndGet();
            return new Coder.RoundTrip(1, 0, 0, source.picture().crop(0, 0, 2, 2));
        });
        var summary = new Summary(run(jpeg, picky, broken));
        assertThat(calls).hasValue(3);
        assertThat(summary.results()).extracting(Result::id).containsExactly("jpeg", "picky");
        assertThat(summary.results().getFirst().images()).hasSize(5).doesNotContainKey("small1.png");
        assertThat(summary.notes().getFirst()).contains("picky failed on small1.png", "no odd sizes");
        assertThat(summary.notes().get(1)).contains("it has no result", "2x2 pixels instead of 170x165");
    }

    @Test
    void cropsComeFromFilesOfAboutTheTargetSize() throws IOException {
        Showcase showcase =
                run(Fixtures.codecs(cache, "", "jpeg").getFirst()).showcases().getFirst();
        assertThat(showcase.shots()).hasSize(3).allSatisfy(shot -> {
            assertThat(shot.measurement().bpp()).isCloseTo(shot.targetBpp(), withinPercentage(5));
            assertThat(Pictures.read(shot.crop()).layout()).isEqualTo(PictureLayout.rgb(170, 144));
        });
    }

    @Test
    void webpLandsOnThePublishedKodakCurve() throws IOException {
        Fixtures.requireInstalled("webp");
        List<Codec> webp = Fixtures.codecs(cache, """
                [webp]
                settings = [50]
                encode = "cwebp -q {setting} {input} -o {encoded}"
                """, "webp");
        Sweep ours = new Summary(Fixtures.run(SharedData.path("data/kodak"), webp, cache))
                .results()
                .getFirst()
                .means();
        Sweep published = ResultFile.read(SharedData.path("reference/published/kodak/webp.json"))
                .means();
        int quality50 = 9;
        assertThat(ours.column("bpp")[0]).isCloseTo(published.column("bpp")[quality50], withinPercentage(0.2));
        assertThat(ours.column("psnr-rgb")[0]).isCloseTo(published.column("psnr-rgb")[quality50], within(0.01));
        assertThat(ours.column("ms-ssim-rgb")[0]).isCloseTo(published.column("ms-ssim-rgb")[quality50], within(1e-4));
    }

    /** Its settings are no numbers, so no others are tried for the crops. */
    private Codec counted(String version, String... settings) {
        return codec("counted", version, List.of(settings), (source, setting) -> {
            calls.incrementAndGet();
            return jpeg.coder().run(source, setting.equals("low") ? "20" : "80");
        });
    }

    private static Codec codec(String id, String version, List<String> settings, Coder coder) {
        return new Codec(id, id, Tune.PSNR, settings, new TreeMap<>(Map.of("version", version)), coder);
    }

    private Run run(Codec... codecs) throws IOException {
        return Fixtures.run(images, List.of(codecs), cache);
    }
}
