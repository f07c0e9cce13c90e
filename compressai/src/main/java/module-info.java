/** CompressAI's architectures, checkpoints, zoo and files. */
@SuppressWarnings({"requires-automatic"})
module io.github.jlic.compressai {
    requires static org.jspecify;
    requires transitive io.github.jlic.image;
    requires transitive io.github.jlic.models;
    requires org.apache.commons.compress;
    requires pickle;

    exports io.github.jlic.codec.compressai;
    exports io.github.jlic.models.compatible;
    exports io.github.jlic.models.compressai;

    provides io.github.jlic.models.ModelSource with
            io.github.jlic.compressai.CompressAiModels;
    provides io.github.jlic.models.Architecture with
            io.github.jlic.models.compressai.Balle2018.Factorised,
            io.github.jlic.models.compressai.Balle2018.FactorisedRelu,
            io.github.jlic.models.compressai.Balle2018.ScaleHyperprior,
            io.github.jlic.models.compressai.Balle2018.MeanScaleHyperprior,
            io.github.jlic.models.compressai.Balle2018.Joint,
            io.github.jlic.models.compressai.Cheng2020.Anchor,
            io.github.jlic.models.compressai.Cheng2020.Attention,
            io.github.jlic.models.compressai.Cheng2020.AnchorCheckerboard,
            io.github.jlic.models.compressai.Elic2022;
}
