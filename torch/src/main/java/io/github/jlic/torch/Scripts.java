package io.github.jlic.torch;

import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Script;

/** The TorchScript for operations that DJL lacks or gets wrong: its casts cut gradients, and its numbers corrupt them. */
final class Scripts {
    static final Script MAXIMUM = binary("torch.maximum(a, b)");
    static final Script MINIMUM = binary("torch.minimum(a, b)");
    static final Script CLAMP = new Script("x, least, most", "return torch.clamp(x, float(least), float(most))");
    static final Script POSITIVE = unary("(x > 0).to(6)");
    static final Script LOG1P = unary("torch.log1p(x)");
    static final Script RSQRT = unary("torch.rsqrt(x)");
    static final Script ERFC = unary("torch.erfc(x)");
    static final Script PRECISE_ERFC = unary("torch.erfc(x.to(7)).to(6)");
    static final Script GATE = binary("a * torch.sigmoid(b)");
    static final Script TO_FLOAT = unary("x.to(6)");
    static final Script TO_BFLOAT16 = unary("x.to(15)");
    static final Script TO_DOUBLE = unary("x.to(7)");
    static final Script TO_CPU = unary("x.to(torch.device('cpu'))");
    static final Script TO_CUDA = unary("x.to(torch.device('cuda'))");
    static final Script INTERLEAVED = unary("x.contiguous(memory_format=2)");

    /** DJL would make the contiguous copy itself, and never free it. */
    static final Script PACKED = unary("x.detach().cpu().to(6).contiguous()");

    static final Script SPLIT = binary("torch.split_with_sizes(a, annotate(List[int], b.tolist()), 1)");
    static final Script SELECT =
            new Script("x, axis, indexes", "return torch.index_select(x, int(axis), indexes.to(x.device))");
    static final Script LARGEST_BY_CHANNEL =
            unary("torch.amax(torch.abs(x.permute([0, 2, 3, 1]).reshape([-1, x.size(1)])), [0])");
    static final Script PRECISE_MATRIX_PRODUCT = binary("torch.matmul(a.to(7), b.to(7)).to(6)");

    /** For large matrices a convolution is twice as fast on AMD processors. */
    static final Script PRODUCT_WITH_TRANSPOSE = new Script("a, b", """
            rows, inner = a.size(0), a.size(1)
            if rows * inner > 20480:
              maps = a.contiguous().reshape([1, 1, rows, inner]).permute([0, 3, 1, 2])
              weight = b.contiguous().reshape([-1, 1, 1, inner]).permute([0, 3, 1, 2])
              sums = torch.conv2d(maps, weight, None, [1, 1], [0, 0], [2, 2])
              product = sums.permute([0, 2, 3, 1]).reshape([rows, -1])
            else:
              product = torch.mm(a, torch.t(b))
            return product
            """);

    static final Script EIGENVECTORS = new Script("x", "values, vectors = torch.linalg_eigh(x)\nreturn vectors");
    static final Script RELU_IN_PLACE = unary("torch.relu_(x)");
    static final Script LEAKY_RELU_IN_PLACE = binary("torch.leaky_relu_(a, float(b))");
    static final Script FLOOR_IN_PLACE = unary("torch.floor_(x)");
    static final Script FLOOR_AND_NARROW =
            unary("torch.clamp_(torch.floor_(x), -%s.0, %1$s.0).to(6)".formatted(Filter.MAX_FLOORED));

    /** A 1x1 convolution in 64 bits. On the few positions of a wavefront this is twice as fast as a real one. */
    static final Script DOUBLE_POINTWISE = new Script("x, matrix, bias", """
            rows = x.permute([0, 2, 3, 1]).to(7).reshape([-1, x.size(1)])
            return torch.addmm(bias, rows, matrix).reshape([x.size(0), x.size(2), x.size(3), -1]).permute([0, 3, 1, 2])
            """);

    static final Script DOUBLE_MATRIX = unary("x.flatten(1).t().to(7).contiguous()");

    static final Script DIVIDE_BY_ROOT = new Script("x, norm", """
            if ops.prim.requires_grad(norm):
              return x * torch.rsqrt(norm)
            return torch.mul_(torch.rsqrt_(norm), x)
            """);

    static final Script MULTIPLY_BY_ROOT = new Script("x, norm", """
            if ops.prim.requires_grad(norm):
              return x * torch.sqrt(norm)
            return torch.div(x, torch.rsqrt_(norm), out=norm)
            """);

    static final Script ADD_IN_PLACE = new Script("a, b, factor", "return a.detach().add_(b, alpha=float(factor))");
    static final Script BLEND_IN_PLACE = new Script("a, b, share", "return a.lerp_(b, float(share))");

    private Scripts() {}

    private static Script unary(String expression) {
        return new Script("x", "return " + expression);
    }

    private static Script binary(String expression) {
        return new Script("a, b", "return " + expression);
    }
}
