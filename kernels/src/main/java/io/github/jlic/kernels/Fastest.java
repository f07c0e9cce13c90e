package io.github.jlic.kernels;

/** The fastest kernels in 32 bits that this JVM can run. */
final class Fastest {
    static final Kernels KERNELS =
            hasVectorApi() && VectorKernels.suitProcessor() ? new VectorKernels() : new PlainKernels();

    private Fastest() {}

    private static boolean hasVectorApi() {
        // Without the optimising compiler it is a hundred times slower than plain loops.
        String mode = System.getProperty("java.vm.info", "");
        if (mode.contains("emulated-client") || mode.contains("interpreted")) {
            return false;
        }
        try {
            Class.forName("jdk.incubator.vector.FloatVector", false, Kernels.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException _) {
            return false;
        }
    }
}
