package io.github.jlic.models.tensor;

import java.util.function.Supplier;

/** Where tensors are kept and worked on. Those of one operation must be on the same device. */
public enum Device {
    /** The processor. */
    CPU("cpu"),
    /** The first NVIDIA GPU. It needs PyTorch's CUDA build on the class path, and is untested. */
    CUDA("cuda");

    private static final ThreadLocal<Device> CURRENT = ThreadLocal.withInitial(() -> CPU);

    @SuppressWarnings("ImmutableEnumChecker") // it only caches its compiled form
    private final Script move;

    Device(String name) {
        move = new Script("x", "return x.to(torch.device('" + name + "'))");
    }

    /** Where this thread's new tensors go. */
    public static Device current() {
        return CURRENT.get();
    }

    /** Runs {@code work} with this as the current device. */
    public <T> T call(Supplier<T> work) {
        Device outer = CURRENT.get();
        CURRENT.set(this);
        try {
            return work.get();
        } finally {
            CURRENT.set(outer);
        }
    }

    /** A tensor's values on this device. Gradients flow back. */
    public Tensor place(Tensor tensor) {
        return move.call(tensor);
    }

    /** A tensor that was just made in main memory, on the current device. */
    static Tensor settle(Tensor tensor) {
        Device device = current();
        return device == CPU ? tensor : device.place(tensor);
    }
}
