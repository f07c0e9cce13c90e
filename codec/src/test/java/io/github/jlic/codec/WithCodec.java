package io.github.jlic.codec;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jlic.codec.JlicException.Reason;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Gives tests one codec, as loading its model takes longer than most of them. */
abstract class WithCodec {
    static final Jlic JLIC = Jlic.builder().threads(1).open();

    static void assertFails(Reason reason, String words, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        JlicException.class,
                        e -> Assertions.assertThat(e.reason())
                                .as(e.getMessage())
                                .isEqualTo(reason))
                .hasMessageContaining(words)
                .hasMessageNotContaining("\n");
    }
}
