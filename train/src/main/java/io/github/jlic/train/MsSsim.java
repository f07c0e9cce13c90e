package io.github.jlic.train;

import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;

/** MS-SSIM as a loss. It agrees with the codec module's measure, which has no gradient. */
final class MsSsim {
    private static final Script OF = new Script("a, b", """
            taps = torch.exp(-torch.square(torch.arange(11., device=a.device) - 5) / 4.5)
            down = (taps / torch.sum(taps)).reshape([1, 1, 11, 1]).repeat([12, 1, 1, 1])
            across = down.reshape([12, 1, 1, 11])
            weights = [0.0448, 0.2856, 0.3001, 0.2363, 0.1333]
            product = torch.ones([a.size(0), 3], device=a.device)
            for scale in range(5):
              moments = torch.cat([a, b, a * a + b * b, a * b], 1)
              moments = torch.conv2d(moments, down, None, [1, 1], [0, 0], [1, 1], 12)
              moments = torch.conv2d(moments, across, None, [1, 1], [0, 0], [1, 1], 12)
              mean_a, mean_b, squares, products = torch.chunk(moments, 4, 1)
              cross = mean_a * mean_b
              energy = mean_a * mean_a + mean_b * mean_b
              term = ((products - cross) * 2 + 58.5225) / (squares - energy + 58.5225)
              if scale == 4:
                term = term * (cross * 2 + 6.5025) / (energy + 6.5025)
              else:
                odd = [a.size(2) % 2, a.size(3) % 2]
                a = torch.avg_pool2d(a, [2, 2], [2, 2], odd)
                b = torch.avg_pool2d(b, [2, 2], [2, 2], odd)
              product = product * torch.pow(torch.clamp(torch.mean(term, [2, 3]), 1e-6), weights[scale])
            return torch.mean(product, [1])
            """);

    private MsSsim() {}

    /** One value for each pair of RGB images, whose pixels run from 0 to 255. */
    static Tensor of(Tensor original, Tensor decoded) {
        return OF.call(original, decoded);
    }
}
