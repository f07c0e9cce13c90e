package io.github.jlic.cli;

import io.github.jlic.batch.CommandLines;
import io.github.jlic.batch.Errors;
import io.github.jlic.cli.bench.BdCommand;
import io.github.jlic.cli.bench.BenchCommand;
import io.github.jlic.cli.bench.CompareCommand;
import io.github.jlic.cli.bench.PlotCommand;
import io.github.jlic.cli.models.ImportCommand;
import io.github.jlic.cli.models.ModelsCommand;
import io.github.jlic.cli.train.TrainCommand;
import io.github.jlic.models.Engine;
import io.github.jlic.models.ModelFile;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/**
 * The jlic command. A subcommand is a {@code Callable<Integer>} or a {@code Runnable}; whatever it throws becomes one
 * line on standard error and the exit status 1, or 2 for a {@link ParameterException}.
 */
@Command(
        name = "jlic",
        description = "Learned image compression.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        scope = ScopeType.INHERIT)
public final class Main {
    private Main() {}

    private static Map<String, Class<?>> subcommands() {
        Map<String, Class<?>> commands = new LinkedHashMap<>();
        commands.put("encode", EncodeCommand.class);
        commands.put("decode", DecodeCommand.class);
        commands.put("info", InfoCommand.class);
        commands.put("train", TrainCommand.class);
        commands.put("models", ModelsCommand.class);
        commands.put("import", ImportCommand.class);
        commands.put("bench", BenchCommand.class);
        commands.put("compare", CompareCommand.class);
        commands.put("bd", BdCommand.class);
        commands.put("plot", PlotCommand.class);
        commands.put(CompletionCommand.NAME, CompletionCommand.class);
        return commands;
    }

    /** Runs the command and exits. */
    public static void main(String[] arguments) {
        System.setProperty("java.awt.headless", "true");
        loadVectorApi();
        preload(List.of(arguments));
        Shutdown.installHook();
        System.exit(run(arguments));
    }

    /** The option {@code --add-modules} would print a warning. The jar's manifest opens this way to the same end. */
    private static void loadVectorApi() {
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, "jdk.incubator.vector");
        } catch (ReflectiveOperationException _) {
            // The plain kernels serve.
        }
    }

    /** Guesses before parsing, which takes long enough to be worth overlapping. A wrong guess costs only time. */
    private static void preload(List<String> arguments) {
        if (arguments.size() < 2
                || !List.of("encode", "decode").contains(arguments.getFirst())
                || !Collections.disjoint(arguments, List.of("-h", "--help", "100", "-q100", "--quality=100"))) {
            return;
        }
        boolean torch = arguments.contains("--engine=torch")
                || Collections.indexOfSubList(arguments, List.of("--engine", "torch")) >= 0;
        (torch ? Engine.TORCH : Engine.JAVA).preload();
        if (arguments.stream().noneMatch(argument -> argument.startsWith("--model"))) {
            Engine.inBackground(() -> ModelFile.builtIn().id());
        }
    }

    /** Runs the command on the standard streams and returns its exit status. */
    public static int run(String... arguments) {
        try {
            CommandLine line = commandLine(arguments.length == 0 ? "" : arguments[0]);
            if (arguments.length == 0) {
                line.usage(System.err);
                return CommandLine.ExitCode.USAGE;
            }
            return line.execute(arguments);
        } catch (OutOfMemoryError | LinkageError e) {
            return Errors.report(e);
        }
    }

    private static CommandLine commandLine(String first) {
        // Looking these up takes longer than parsing, and no option has such a type.
        System.setProperty("picocli.converters.excludes", "java.sql.*");
        System.setProperty("picocli.disable.closures", "true");
        CommandLine line = new CommandLine(new Main());
        Map<String, Class<?>> commands = subcommands();
        // Reading a command's annotations is slow, so only the one that is called is added.
        commands.forEach((name, type) -> {
            if (name.equals(first) || !commands.containsKey(first) || first.equals(CompletionCommand.NAME)) {
                line.addSubcommand(name, type);
            }
        });
        return CommandLines.configure(line);
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"jlic " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
