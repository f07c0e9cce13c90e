package io.github.jlic.cli.models;

import io.github.jlic.batch.Errors;
import io.github.jlic.compressai.zoo.Zoo;
import io.github.jlic.compressai.zoo.ZooModel;
import io.github.jlic.models.BuiltInModel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

/** {@code jlic models}. */
@Command(
        name = "models",
        description = "List, download and describe models.",
        subcommands = {PullCommand.class, ShowCommand.class})
public final class ModelsCommand implements Runnable {
    private static final String ROW = "  %-31s %s%n";

    private ModelsCommand() {}

    @Override
    public void run() {
        Zoo zoo = Zoo.standard();
        System.out.println("Built in:");
        BuiltInModel.all().forEach(model -> System.out.printf(ROW, model.name(), model.description()));

        System.out.println("Downloaded, in " + Errors.printable(zoo.cache().toString()) + ":");
        List<ZooModel> cached = ZooModel.all().stream().filter(zoo::has).toList();
        cached.forEach(model -> System.out.println("  " + model.name()));
        if (cached.isEmpty()) {
            System.out.println("  (none)");
        }

        System.out.println("In CompressAI's zoo, each for one rate; jlic models pull NAME downloads one:");
        Map<String, Integer> highest = new LinkedHashMap<>();
        ZooModel.all()
                .forEach(model ->
                        highest.merge(model.architecture() + "-" + model.metric(), model.quality(), Math::max));
        highest.forEach((series, last) -> System.out.printf(ROW, series + "-1", "to " + series + "-" + last));
    }
}
