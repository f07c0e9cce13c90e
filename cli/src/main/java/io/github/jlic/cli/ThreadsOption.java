package io.github.jlic.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --threads} option, as a picocli mixin. */
public final class ThreadsOption {
    private static final int MAX_THREADS = 1024;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    private int count = Runtime.getRuntime().availableProcessors();

    @Option(names = "--threads", paramLabel = "N", order = 90, description = "Threads to use (default: one per core).")
    void setCount(int count) {
        if (count < 1 || count > MAX_THREADS) {
            throw new ParameterException(command.commandLine(), "--threads must be from 1 to " + MAX_THREADS);
        }
        this.count = count;
    }

    /** The number of threads, at least 1. */
    public int count() {
        return count;
    }
}
