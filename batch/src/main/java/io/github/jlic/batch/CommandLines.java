package io.github.jlic.batch;

import picocli.CommandLine;

/** How jlic's programs treat their arguments. */
public final class CommandLines {
    private CommandLines() {}

    /** Makes a command line, with the subcommands that it has now, parse and fail as jlic does. */
    public static CommandLine configure(CommandLine line) {
        return line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, _, _) -> Errors.report(failure))
                .setParameterExceptionHandler((failure, _) -> {
                    String command = failure.getCommandLine().getCommandSpec().qualifiedName();
                    Errors.print(failure.getMessage() + " (see " + command + " --help)");
                    return CommandLine.ExitCode.USAGE;
                });
    }
}
