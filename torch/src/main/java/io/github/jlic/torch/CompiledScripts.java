package io.github.jlic.torch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import ai.djl.pytorch.engine.PtSymbolBlock;
import ai.djl.pytorch.jni.JniUtils;
import io.github.jlic.models.tensor.Script;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Turns scripts into modules that PyTorch can run, each once. */
final class CompiledScripts {
    private static final Map<Script, PtSymbolBlock> MODULES = new ConcurrentHashMap<>();

    private CompiledScripts() {}

    static PtSymbolBlock of(Script script) {
        return MODULES.computeIfAbsent(script, CompiledScripts::compile);
    }

    private static PtSymbolBlock compile(Script script) {
        try {
            return JniUtils.loadModule(NativeEngine.manager(), new ByteArrayInputStream(archive(script)), false, false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The least that PyTorch accepts as a saved module: one class with one method and no state. */
    private static byte[] archive(Script script) throws IOException {
        String signature = Arrays.stream(script.parameters().split(",", -1))
                .map(name -> name.strip() + ": Tensor")
                .collect(joining(", "));
        String source = "class Ops(Module):\n  __parameters__ = []\n  __buffers__ = []\n  training : bool\n"
                + "  def forward(self, " + signature + "):\n" + script.body().indent(4);
        Map<String, String> entries = Map.of(
                "m/version", "10\n",
                "m/constants.pkl", "\200\2).",
                "m/data.pkl", "\200\2c__torch__\nOps\n)\201}(X\10\0\0\0training\210ub.",
                "m/code/__torch__.py", source);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(ISO_8859_1));
            }
        }
        return bytes.toByteArray();
    }
}
