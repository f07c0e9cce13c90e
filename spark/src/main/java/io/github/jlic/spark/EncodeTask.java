package io.github.jlic.spark;

import io.github.jlic.cli.FileNames;
import io.github.jlic.cli.ModelOption;
import io.github.jlic.cli.PictureOptions;
import io.github.jlic.cli.TargetOptions;
import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Jlic;
import java.io.IOException;
import java.util.List;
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

    @Override
    Work open() throws IOException {
        EncodeOptions options = target.options();
        Jlic jlic = model.open(1);
        String settings = "encode %s at %s, effort %d, model %08x"
                .formatted(
                        picture,
                        options.target(),
                        options.effort(),
                        jlic.model().id());
        return new Encoding(settings, jlic, picture, options);
    }

    private record Encoding(String settings, Jlic jlic, PictureOptions picture, EncodeOptions options) implements Work {
        @Override
        public String outputOf(String input) {
            return Folder.withExtension(input, FileNames.JLIC);
        }

        @Override
        public Output convert(byte[] input) throws IOException {
            return new Output(jlic.encode(picture.read(input), options), List.of());
        }
    }
}
