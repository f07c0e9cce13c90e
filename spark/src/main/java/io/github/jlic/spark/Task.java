package io.github.jlic.spark;

import java.io.IOException;
import picocli.CommandLine.Parameters;

/** A subcommand. The driver and each executor parse it for themselves, so nothing of it has to be serialisable. */
abstract sealed class Task permits EncodeTask, DecodeTask, BenchTask {
    @Parameters(index = "0", paramLabel = "IN", description = "A folder on any Hadoop file system.")
    String input;

    @Parameters(index = "1", paramLabel = "OUT", description = "A folder outside IN. A rerun adds what it lacks.")
    String output;

    /** Reads the model and whatever else the options name. */
    abstract Work open() throws IOException;
}
