package io.github.jlic.bench.codecs;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A codec that is a pair of programs, as a table of a TOML file declares it. */
record Declaration(
        String id,
        String name,
        Optional<String> install,
        Optional<Command> version,
        List<String> settings,
        Exchange format,
        String extension,
        Command encode,
        Command decode,
        Duration timeout) {

    /** What is not installed and how to get it, if anything is missing. */
    Optional<String> missing() {
        return Stream.concat(Stream.of(encode, decode), version.stream())
                .filter(command -> command.locate().isEmpty())
                .findFirst()
                .map(command -> id + " needs " + command.program() + ", which is not installed"
                        + install.map(how -> " (" + how + ")").orElse(""));
    }
}
