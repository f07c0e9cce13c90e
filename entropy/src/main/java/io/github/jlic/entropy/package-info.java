/**
 * An rANS coder for integer symbols, each coded with a probability table of the caller's choice.
 *
 * <p>Build {@link io.github.jlic.entropy.CdfTable}s, bundle them as {@link io.github.jlic.entropy.CdfTables}, and pass
 * the same table indexes to {@link io.github.jlic.entropy.RansEncoder} and {@link io.github.jlic.entropy.RansDecoder}.
 */
@NullMarked
package io.github.jlic.entropy;

import org.jspecify.annotations.NullMarked;
