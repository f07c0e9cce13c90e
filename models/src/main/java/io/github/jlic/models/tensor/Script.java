package io.github.jlic.models.tensor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import ai.djl.ndarray.NDList;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.engine.PtSymbolBlock;
import ai.djl.pytorch.jni.IValueUtils;
import ai.djl.pytorch.jni.JniUtils;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A TorchScript function of tensors, for the operations that DJL lacks. It is compiled on first use and never freed, so
 * keep it in a constant. Gradients flow through it.
 *
 * <p>Use ATen's names ({@code torch.pad}, not {@code F.pad}). Pass numbers as {@link Tensor#scalar} and read them with
 * {@code float(t)} or {@code int(t)}. Type codes: 4 is int64, 6 float32, 7 float64 and 15 bfloat16.
 */
public final class Script {
    private final String parameters;
    private final String body;
    private volatile @Nullable PtSymbolBlock module;

    /**
     * Defines a function.
     *
     * @param parameters their names, separated by commas
     * @param body statements that end by returning a tensor or a tuple of tensors
     */
    public Script(String parameters, String body) {
        this.parameters = parameters;
        this.body = body;
    }

    /** Calls a function that returns one tensor. */
    public Tensor call(Tensor... arguments) {
        return callForAll(arguments).get(0);
    }

    /** Calls a function that returns a tuple. */
    public List<Tensor> callForAll(Tensor... arguments) {
        NDList inputs = new NDList(arguments.length);
        for (Tensor argument : arguments) {
            inputs.add(argument.array());
        }
        // False would mean inference mode, whose results autograd cannot use.
        return IValueUtils.forward(module(), inputs, true).stream()
                .map(result -> new Tensor((PtNDArray) result))
                .toList();
    }

    private PtSymbolBlock module() {
        PtSymbolBlock compiled = module;
        return compiled != null ? compiled : compile();
    }

    private synchronized PtSymbolBlock compile() {
        PtSymbolBlock compiled = module;
        if (compiled == null) {
            try {
                compiled = JniUtils.loadModule(Torch.manager(), new ByteArrayInputStream(archive()), false, false);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            module = compiled;
        }
        return compiled;
    }

    /** The least that PyTorch accepts as a saved module: one class with one method and no state. */
    private byte[] archive() throws IOException {
        String signature = Arrays.stream(parameters.split(",", -1))
                .map(name -> name.strip() + ": Tensor")
                .collect(joining(", "));
        String source = "class Ops(Module):\n  __parameters__ = []\n  __buffers__ = []\n  training : bool\n"
                + "  def forward(self, " + signature + "):\n" + body.indent(4);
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
