package io.github.jlic.cli;

import com.google.gson.stream.JsonWriter;
import io.github.jlic.batch.Errors;
import io.github.jlic.codec.JlicInfo;
import io.github.jlic.codec.compressai.CompressAiFile;
import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.PictureLayout;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "info", description = "Check a .jlic file and describe it, without decoding.")
final class InfoCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A .jlic file, or - for standard input.")
    private Path file;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Override
    public Integer call() {
        Operand in = new Operand(file);
        try {
            byte[] bytes = CompressAiDecoder.readEither(in);
            if (CompressAiFile.recognises(bytes)) {
                throw new IOException("this is a CompressAI file, not a .jlic file; jlic decode reads it");
            }
            JlicInfo info = JlicInfo.read(bytes);
            System.out.println(json ? json(info) : text(info));
            return 0;
        } catch (IOException e) {
            return Errors.report(in.inputName(), e);
        }
    }

    private static String text(JlicInfo info) {
        PictureLayout layout = info.layout();
        StringJoiner metadata = new StringJoiner(", ").setEmptyValue("none");
        for (Metadata.Kind kind : info.metadata().kinds()) {
            metadata.add(kind.label() + " (" + bytes(info, kind) + " bytes)");
        }
        String quality =
                info.quality().isEmpty() ? "fixed by the model" : quality(info).toPlainString();
        return String.join(
                System.lineSeparator(),
                "picture   " + layout.width() + "x" + layout.height() + ", " + layout.depth() + "-bit "
                        + (layout.grey() ? "grey" : "RGB") + (layout.alpha() ? " with alpha" : ""),
                "size      " + info.bytes() + " bytes, " + String.format(Locale.ROOT, "%.3f bpp", info.bitsPerPixel()),
                "quality   " + (info.lossless() ? "lossless" : quality)
                        + (info.lossless() || info.modelId().isPresent() ? "" : ", with fewer colours")
                        + info.tune().map(tune -> ", tune " + name(tune)).orElse("")
                        + (info.corrected() ? ", with corrections" : ""),
                "model     " + (info.modelId().isEmpty() ? "none needed" : modelId(info)),
                "metadata  " + metadata,
                "format    version " + info.version());
    }

    private static String json(JlicInfo info) throws IOException {
        PictureLayout layout = info.layout();
        StringWriter text = new StringWriter();
        try (JsonWriter json = new JsonWriter(text)) {
            json.beginObject();
            json.name("version").value(info.version());
            json.name("width").value(layout.width());
            json.name("height").value(layout.height());
            json.name("depth").value(layout.depth());
            json.name("grey").value(layout.grey());
            json.name("alpha").value(layout.alpha());
            json.name("bytes").value(info.bytes());
            json.name("bpp").value(info.bitsPerPixel());
            json.name("lossless").value(info.lossless());
            json.name("quality")
                    .value(info.quality().isEmpty() ? null : info.quality().getAsDouble());
            json.name("tune").value(info.tune().map(InfoCommand::name).orElse(null));
            json.name("corrected").value(info.corrected());
            json.name("model").value(info.modelId().isEmpty() ? null : modelId(info));
            json.name("metadata").beginObject();
            for (Metadata.Kind kind : info.metadata().kinds()) {
                json.name(name(kind)).value(bytes(info, kind));
            }
            json.endObject().endObject();
        }
        return text.toString();
    }

    private static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static BigDecimal quality(JlicInfo info) {
        return BigDecimal.valueOf(info.quality().orElseThrow()).stripTrailingZeros();
    }

    private static String modelId(JlicInfo info) {
        return HexFormat.of().toHexDigits(info.modelId().orElseThrow());
    }

    private static int bytes(JlicInfo info, Metadata.Kind kind) {
        return info.metadata().get(kind).orElseThrow().length;
    }
}
