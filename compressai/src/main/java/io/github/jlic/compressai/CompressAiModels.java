package io.github.jlic.compressai;

import io.github.jlic.compressai.checkpoint.Checkpoint;
import io.github.jlic.compressai.zoo.Zoo;
import io.github.jlic.compressai.zoo.ZooModel;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.ModelSource;
import io.github.jlic.models.weights.Safetensors;
import java.nio.ByteBuffer;
import java.util.Optional;

/** PyTorch's checkpoints and bare state dicts, and the models of the zoo that have been pulled. */
public final class CompressAiModels implements ModelSource {
    /** For {@link java.util.ServiceLoader}. */
    public CompressAiModels() {}

    @Override
    public Optional<ModelFile> named(String name) throws ModelException {
        Optional<ZooModel> listed = ZooModel.named(name);
        return listed.isEmpty()
                ? Optional.empty()
                : Optional.of(ModelFile.read(name, Zoo.standard().pulled(listed.get())));
    }

    @Override
    public Optional<ModelFile> convert(String name, byte[] file) throws ModelException {
        boolean safetensors = Safetensors.recognises(ByteBuffer.wrap(file));
        return Optional.of(
                StateDict.toModel(name, safetensors ? Safetensors.parse(file).tensors() : Checkpoint.tensors(file)));
    }
}
