package io.github.jlic.codec.loss;

import io.github.jlic.codec.quality.Ssimulacra2;
import io.github.jlic.codec.quality.Ssimulacra2Weights;
import io.github.jlic.codec.quality.Ssimulacra2Weights.Kind;
import io.github.jlic.codec.quality.Ssimulacra2Weights.Norm;
import io.github.jlic.codec.quality.Xyb;
import io.github.jlic.models.coding.Loss;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * What the tune for the eye lowers: SSIMULACRA2's weighted sum, plus the similarity of lightness at the two finest scales,
 * mixed with squared error. Without those two, the score rises while other perceptual metrics hardly move.
 */
public final class PerceptualLoss implements Loss {
    private static final double SQUARED_ERROR_SHARE = 0.3;

    /** What the weighted sum gives for one unit of squared error, on typical encodings. */
    private static final double ERROR_PER_SQUARED_LEVEL = 0.186;

    /** SSIMULACRA2 hardly counts fine texture in quiet areas. */
    private static final double[] MORE_LIGHTNESS_SIMILARITY = {7.5, 37.5, 0, 0, 0};

    private static final double NEGLIGIBLE = 0.01;

    /** Makes the loss. */
    public PerceptualLoss() {}

    @Override
    public Tensor of(Tensor original, Tensor decoded) {
        Tensor first = linear(original);
        Tensor second = linear(decoded);
        Tensor sum = Tensor.scalar(0);
        for (int scale = 0; scale < MORE_LIGHTNESS_SIMILARITY.length; scale++) {
            if (scale > 0) {
                first = halved(first);
                second = halved(second);
            }
            Resampling blur = Resampling.of(first.extent(), length -> length, PerceptualLoss::window);
            Tensor firstCones = cones(first);
            Tensor secondCones = cones(second);
            for (Xyb.Channel channel : Xyb.Channel.values()) {
                sum = sum.plus(errors(channel, scale, blur, firstCones, secondCones));
            }
        }
        return sum.times((1 - SQUARED_ERROR_SHARE) * Ssimulacra2.GAIN / ERROR_PER_SQUARED_LEVEL)
                .plus(SQUARED_ERROR.of(original, decoded).times(SQUARED_ERROR_SHARE));
    }

    private static Tensor errors(
            Xyb.Channel channel, int scale, Resampling blur, Tensor firstCones, Tensor secondCones) {
        List<Kind> kinds = Stream.of(Kind.values())
                .filter(kind ->
                        Stream.of(Norm.values()).anyMatch(norm -> weight(channel, scale, norm, kind) > NEGLIGIBLE))
                .toList();
        Tensor sum = Tensor.scalar(0);
        if (kinds.isEmpty()) {
            return sum;
        }
        Tensor x = mix(List.of(channel.ofCones()), firstCones).plus(channel.offset());
        Tensor y = mix(List.of(channel.ofCones()), secondCones).plus(channel.offset());
        Tensor meanX = blur.apply(x);
        Tensor meanY = blur.apply(y);
        Supplier<Tensor> edges = () -> y.minus(meanY)
                .abs()
                .plus(1)
                .dividedBy(x.minus(meanX).abs().plus(1))
                .plus(-1);
        for (Kind kind : kinds) {
            Tensor errors = switch (kind) {
                case DISSIMILARITY -> {
                    Tensor shift = meanX.minus(meanY).square();
                    Tensor spread = blur.apply(x.square().plus(y.square()))
                            .minus(meanX.square().plus(meanY.square()))
                            .plus(Ssimulacra2.STABILISER);
                    Tensor structure =
                            blur.apply(x.minus(y).square()).minus(shift).dividedBy(spread);
                    yield shift.plus(structure).minus(shift.times(structure)).relu();
                }
                case RINGING -> edges.get().relu();
                case BLUR -> edges.get().times(-1).relu();
            };
            Tensor fourthNorm =
                    mean(errors.square().square()).plus(1e-20).sqrt().sqrt();
            sum = sum.plus(mean(errors).times(weight(channel, scale, Norm.MEAN, kind)))
                    .plus(fourthNorm.times(weight(channel, scale, Norm.FOURTH, kind)));
        }
        return sum;
    }

    private static double weight(Xyb.Channel channel, int scale, Norm norm, Kind kind) {
        boolean raised = channel == Xyb.Channel.Y && norm == Norm.MEAN && kind == Kind.DISSIMILARITY;
        return Ssimulacra2Weights.of(channel, scale, norm, kind) + (raised ? MORE_LIGHTNESS_SIMILARITY[scale] : 0);
    }

    /** The metric takes the outside for zero, but a crop has neighbours, so only the inside is weighed. */
    private static double window(int output, int input, int length) {
        int reach = Ssimulacra2.WINDOW.size() - 1;
        if (Math.abs(output - input) > reach) {
            return 0;
        }
        double inside = 0;
        for (int i = Math.max(0, output - reach); i <= Math.min(length - 1, output + reach); i++) {
            inside += Ssimulacra2.WINDOW.get(Math.abs(i - output));
        }
        return Ssimulacra2.WINDOW.get(Math.abs(output - input)) / inside;
    }

    private static Tensor linear(Tensor pixels) {
        Extent extent = pixels.extent();
        // The filters want each channel in one piece.
        Tensor levels = pixels.reshape(-1).times(1.0 / 255).reshape(extent.batch(), 3, extent.height(), extent.width());
        double knee = 0.04045;
        Tensor curve = levels.atLeast(knee)
                .plus(0.055)
                .times(1 / 1.055)
                .log()
                .times(2.4)
                .exp();
        return curve.plus(levels.plus(-knee).clamp(Double.NEGATIVE_INFINITY, 0).times(1 / 12.92));
    }

    private static Tensor cones(Tensor rgb) {
        return mix(Xyb.CONES, rgb)
                .plus(Xyb.BIAS)
                .atLeast(Xyb.BIAS / 2)
                .log()
                .times(1.0 / 3)
                .exp()
                .plus(-Math.cbrt(Xyb.BIAS));
    }

    private static Tensor mix(List<Xyb.Mix> rows, Tensor maps) {
        Extent extent = maps.extent();
        double[] matrix = rows.stream()
                .flatMapToDouble(row -> DoubleStream.of(row.first(), row.second(), row.third()))
                .toArray();
        return Tensor.tabulate(i -> matrix[i % matrix.length], extent.batch(), rows.size(), 3)
                .matrixTimes(maps.reshape(extent.batch(), 3, -1))
                .reshape(extent.batch(), rows.size(), extent.height(), extent.width());
    }

    private static Tensor halved(Tensor maps) {
        Extent in = maps.extent();
        Extent out = in.reduced(2);
        return Maps.extend(maps, 2 * out.height(), 2 * out.width())
                .reshape(in.batch(), in.channels(), out.height(), 2, out.width(), 2)
                .sum(3, 5)
                .times(0.25);
    }

    private static Tensor mean(Tensor plane) {
        return plane.sum(1, 2, 3)
                .times(1.0 / plane.extent().height() / plane.extent().width());
    }
}
