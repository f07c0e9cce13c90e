package io.github.jlic.spark;

import io.github.jlic.batch.FileEncoder;
import io.github.jlic.batch.FileNames;
import io.github.jlic.batch.MaxPixelsOption;
import io.github.jlic.batch.ModelOption;
import io.github.jlic.batch.PictureOptions;
import io.github.jlic.batch.TargetOptions;
import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Jlic;
import io.github.jlic.models.Engine;
import io.github.jlic.models.tensor.Device;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "encode", description = "Compress the images under IN to .jlic files under OUT.")
final class EncodeTask extends Task {
    @Mixin
    private TargetOptions target;

    @Mixin
    private PictureOptions picture;

    @Mixin
    private ModelOption model;

    @Mixin
    private MaxPixelsOption maxPixels;

    @Override
    Work open() throws IOException {
        EncodeOptions options = target.options();
        if (options.effort() > 0 && !options.isLossless()) {
            // The jar may lack it, and the job should then fail before it starts.
            Engine.TORCH.require(Device.CPU);
        }
        Jlic jlic = model.open(1, maxPixels.limit());
        String settings = "encode %s at %s, effort %d, model %08x"
                .formatted(
                        picture,
                        options.target(),
                        options.effort(),
                        jlic.model().id());
        return new Encoding(settings, picture, maxPixels.limit(), new FileEncoder(jlic, options));
    }

    private record Encoding(String settings, PictureOptions picture, long maxPixels, FileEncoder encoder)
            implements Work {
        @Override
        public String outputOf(String input) {
            return Folder.withExtension(input, FileNames.JLIC);
        }

        @Override
        public Output convert(byte[] input) throws IOException {
            return Output.of(encoder.encode(picture.read(input, maxPixels)));
        }
    }
}
