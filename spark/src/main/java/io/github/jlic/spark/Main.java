package io.github.jlic.spark;

import io.github.jlic.batch.CommandLines;
import io.github.jlic.batch.Errors;
import java.io.IOException;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The command line of the job. */
@Command(
        name = "jlic-spark.jar",
        description = "Encode, decode or benchmark a collection on a cluster.",
        subcommands = {EncodeTask.class, DecodeTask.class, BenchTask.class},
        sortOptions = false,
        abbreviateSynopsis = true,
        scope = ScopeType.INHERIT)
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    @SuppressWarnings("UnusedVariable") // picocli reads it
    private boolean help;

    private Main() {}

    /** Runs the driver. */
    public static void main(String[] arguments) {
        System.setProperty("java.awt.headless", "true");
        int status = commandLine()
                .setExecutionStrategy(parsed -> run(parsed, List.of(arguments)))
                .execute(arguments);
        // YARN takes any exit from a driver in its cluster for a failure.
        if (status != 0) {
            System.exit(status);
        }
    }

    /** The task of a command line that the driver has accepted. */
    static Task task(List<String> arguments) {
        return task(commandLine().parseArgs(arguments.toArray(String[]::new)));
    }

    private static Task task(ParseResult parsed) {
        if (!parsed.hasSubcommand()) {
            throw new ParameterException(parsed.commandSpec().commandLine(), "name a task: encode, decode or bench");
        }
        return (Task) parsed.subcommand().commandSpec().userObject();
    }

    private static CommandLine commandLine() {
        return CommandLines.configure(new CommandLine(new Main()));
    }

    private static int run(ParseResult parsed, List<String> arguments) {
        if (CommandLine.printHelpIfRequested(parsed)) {
            return 0;
        }
        Task task = task(parsed);
        try {
            Work work = task.open();
            try (var spark = new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "jlic"))) {
                new Job(spark, task, work, arguments).run();
            }
            return 0;
        } catch (IOException e) {
            return Errors.report(e);
        }
    }
}
