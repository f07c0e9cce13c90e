package io.github.jlic.models.latent;

import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;

/**
 * Codes runs of channels in turn, each in the context that the one before leaves (Minnen and Singh, 2020).
 *
 * <pre>
 *              y₀           y₁
 *              ▼            ▼
 * context ─► group 0 ─► group 1 ─► … ─► context
 *              ▼            ▼
 *              ŷ₀           ŷ₁
 * </pre>
 */
public record ChannelGroups(List<Group> groups) implements ConditionalCodec {
    /** A run of channels and its codec. */
    public record Group(int channels, ConditionalCodec codec) {}

    @Override
    public Coded code(Latent latent, Tensor context, Quantiser quantiser) {
        List<Latent> parts =
                latent.splitChannels(groups.stream().mapToInt(Group::channels).toArray());
        List<Tensor> decoded = new ArrayList<>();
        Tensor current = context;
        for (int i = 0; i < groups.size(); i++) {
            ConditionalCodec codec = groups.get(i).codec();
            Latent part = parts.get(i);
            Tensor before = current;
            List<Tensor> results = Scope.results(() -> {
                Coded coded = codec.code(part, before, quantiser);
                return List.of(coded.latent(), coded.context());
            });
            decoded.add(results.get(0));
            current = results.get(1);
        }
        return new Coded(Tensor.concat(1, decoded), current);
    }
}
