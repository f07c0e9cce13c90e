package io.github.jlic.weights;

import io.github.jlic.models.BuiltInModel;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.ModelId;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.ref.SoftReference;
import java.net.URL;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** A model among this artifact's resources. */
public abstract sealed class ShippedModel implements BuiltInModel {
    private static final Map<String, SoftReference<ModelFile>> IN_MEMORY = new HashMap<>();

    private final String name;

    private final String description;

    private ShippedModel(String name, String description) {
        this.name = name;
        this.description = description;
    }

    /** The model that encoders take. */
    public static final class Default extends ShippedModel {
        /** For {@link java.util.ServiceLoader}. */
        public Default() {
            super(ModelFile.DEFAULT_NAME, "every quality, for the eye and for PSNR");
        }
    }

    /** The default model of the first release. */
    public static final class First extends ShippedModel {
        /** For {@link java.util.ServiceLoader}. */
        public First() {
            super("0e12af42", "every quality, for PSNR; that of the first release");
        }

        @Override
        public ModelId id() {
            return new ModelId(0x8f802fbf, 0x0e12af42);
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public ModelFile read() throws ModelException {
        synchronized (IN_MEMORY) {
            SoftReference<ModelFile> kept = IN_MEMORY.get(name);
            ModelFile model = kept == null ? null : kept.get();
            if (model == null) {
                model = ModelFile.parse(name, bytes());
                IN_MEMORY.put(name, new SoftReference<>(model));
            }
            return model;
        }
    }

    /** Outside the heap, where a small one has no room for them. */
    private ByteBuffer bytes() throws ModelException {
        try {
            URL resource = ShippedModel.class.getResource(name + ".safetensors");
            if (resource == null) {
                throw new IOException("it is not on the class path");
            }
            URLConnection connection = resource.openConnection();
            ByteBuffer bytes =
                    Arena.ofAuto().allocate(connection.getContentLengthLong()).asByteBuffer();
            try (InputStream in = connection.getInputStream()) {
                byte[] piece = new byte[1 << 16];
                for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
                    bytes.put(piece, 0, count);
                }
            }
            return bytes.flip();
        } catch (IOException e) {
            throw new ModelException("cannot read the built-in model " + name + ": " + e.getMessage(), e);
        }
    }
}
