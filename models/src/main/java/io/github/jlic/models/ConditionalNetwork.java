package io.github.jlic.models;

/** One set of built layers that is wired up, at little cost, for the conditions of each call. */
@FunctionalInterface
public interface ConditionalNetwork {
    /** The network under these conditions. Calling this makes no tensor. */
    Network given(Conditions conditions);
}
