/** The backend on DJL and PyTorch. */
@SuppressWarnings({"requires-automatic"})
module io.github.jlic.torch {
    requires static org.jspecify;
    requires io.github.jlic.models;
    requires ai.djl.api;
    requires ai.djl.pytorch_engine;

    opens io.github.jlic.torch to
            ai.djl.api;

    provides io.github.jlic.models.tensor.Backend with
            io.github.jlic.torch.TorchBackend;
}
