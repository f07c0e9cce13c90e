package io.github.jlic.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = CompletionCommand.NAME, description = "Print the completion script for bash and zsh.")
final class CompletionCommand implements Runnable {
    static final String NAME = "completion";

    @Spec
    private CommandSpec command;

    @Override
    public void run() {
        System.out.print(AutoComplete.bash(command.root().name(), command.root().commandLine()));
    }
}
