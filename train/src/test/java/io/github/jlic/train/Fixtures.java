package io.github.jlic.train;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.models.lapped.LappedArchitecture;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.train.optim.Optimiser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Small images, models and recipes. */
public final class Fixtures {
    static final Start TINY = Start.scratch(new LappedArchitecture()).reshaped(Dimensions.parse("""
            {"fine": 24, "groups": [4, 12, 24], "state": 16, "hyper": 4,
             "analysis_blocks": [1, 1], "synthesis_blocks": [1, 1], "hidden": [8, 8]}"""));

    private Fixtures() {}

    public static Picture photo() throws IOException {
        return Pictures.read(Path.of(System.getProperty("jlic.root"), "samples/coffee.png"));
    }

    /** Fills a folder with squares cut from the sample photograph. */
    public static Path squares(Path folder, int count, int side) throws IOException {
        Files.createDirectories(folder);
        Picture photo = photo();
        for (int i = 0; i < count; i++) {
            Picture square = photo.crop(i * 97 % (photo.width() - side), i * 61 % (photo.height() - side), side, side);
            Pictures.write(square, folder.resolve(i + ".png"));
        }
        return folder;
    }

    static Recipe recipe(int steps, Optimiser.Kind optimiser, boolean noise) {
        return new Recipe(0, steps, Recipe.Metric.MSE, 3, noise, optimiser, 6e-3, 4, 64, 0.1, 100, 7);
    }
}
