package io.github.jlic.models.tensor;

import java.util.function.Supplier;

/** Where tensors are kept and worked on. Those of one operation must be on the same device. */
public enum Device {
    /** The processor. */
    CPU,
    /** The first NVIDIA GPU. It needs PyTorch's CUDA build, and is untested. */
    CUDA;

    private static final ScopedValue<Device> CURRENT = ScopedValue.newInstance();

    /** Where this thread's new tensors go. */
    public static Device current() {
        return CURRENT.orElse(CPU);
    }

    /** Runs {@code work} with this as the current device. */
    public <T> T call(Supplier<T> work) {
        return ScopedValue.where(CURRENT, this).call(work::get);
    }

    /** A tensor's values on this device. Gradients flow back. */
    public Tensor place(Tensor tensor) {
        return tensor.backend().training().place(tensor, this);
    }
}
