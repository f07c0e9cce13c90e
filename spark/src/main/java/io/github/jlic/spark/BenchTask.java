package io.github.jlic.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jlic.batch.bench.CodecOptions;
import io.github.jlic.batch.bench.ReportOptions;
import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.report.Report;
import io.github.jlic.bench.run.ImageSheet;
import io.github.jlic.bench.run.Run;
import io.github.jlic.codec.image.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "bench", description = "Compare codecs on the images under IN, and write the report to OUT.")
final class BenchTask extends Task {
    @Mixin
    private CodecOptions codecs;

    @Mixin
    private ReportOptions report;

    @Override
    Work open() throws IOException {
        return new Measuring(codecs.choose(), report);
    }

    private record Measuring(List<Codec> codecs, ReportOptions report) implements Work {
        @Override
        public String settings() {
            return codecs.stream()
                    .map(codec -> codec.id() + " " + codec.settings() + " " + codec.facts())
                    .collect(Collectors.joining("\n", "bench\n", ""));
        }

        @Override
        public String outputOf(String input) {
            return "measurements/" + input + ".jsonl";
        }

        @Override
        public Output convert(byte[] input) throws IOException {
            return new Output(ImageSheet.measure(Pictures.read(input), codecs).getBytes(UTF_8), List.of());
        }

        @Override
        public void prepare(Folder out) throws IOException {
            report.check(codecs);
            if (out.exists(Ledger.SETTINGS)) {
                return;
            }
            for (String file : Report.files(codecs)) {
                if (out.exists(file)) {
                    throw new IOException(out + " has a file " + file + " that is not this job's; name another folder");
                }
            }
        }

        @Override
        public void finish(Folder in, Folder out, Supplier<Map<String, String>> outputs) throws IOException {
            List<Run.Image> images = new ArrayList<>();
            for (Map.Entry<String, String> sheet : new TreeMap<>(outputs.get()).entrySet()) {
                images.add(ImageSheet.read(sheet.getKey(), sheet.getValue(), codecs));
            }
            Report shown = report.present(new Run(codecs, images, List.of(), List.of(), List.of()), in.name());
            Path scratch = Files.createTempDirectory("jlic");
            try {
                shown.write(scratch);
                for (String file : Report.files(codecs)) {
                    if (Files.exists(scratch.resolve(file))) {
                        out.replace(file, Files.readAllBytes(scratch.resolve(file)));
                    }
                }
            } finally {
                PathUtils.deleteDirectory(scratch);
            }
        }
    }
}
