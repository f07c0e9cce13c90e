package io.github.jlic.bench.codecs;

import io.github.jlic.codec.Tune;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A codec that is a pair of programs, as a table of a TOML file declares it for one tune. */
record Declaration(
        String id,
        String name,
        Tune tune,
        Optional<String> install,
        Optional<Command> version,
        List<String> settings,
        ExchangeFormat format,
        String extension,
        Command encode,
        Optional<Fallback> fallback,
        Command decode,
        Duration timeout) {

    /** The command for an encoder that is too old for the proper one, and a sentence on what it lacks. */
    record Fallback(Command encode, String reason) {}

    Declaration withEncode(Command other) {
        return new Declaration(
                id,
                name,
                tune,
                install,
                version,
                settings,
                format,
                extension,
                other,
                Optional.empty(),
                decode,
                timeout);
    }

    /** What is not installed and how to get it, if anything is missing. */
    Optional<String> missing() {
        return Stream.concat(Stream.of(encode, decode), version.stream())
                .filter(command -> command.locate().isEmpty())
                .findFirst()
                .map(command -> id + " needs " + command.program() + ", which is not installed"
                        + install.map(how -> " (" + how + ")").orElse(""));
    }
}
