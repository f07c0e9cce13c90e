/** The backend in plain Java. It uses the Vector API where an application adds that module. */
module io.github.jlic.kernels {
    requires static org.jspecify;
    requires static jdk.incubator.vector;
    requires io.github.jlic.models;

    provides io.github.jlic.models.tensor.Backend with
            io.github.jlic.kernels.JavaBackend;
}
