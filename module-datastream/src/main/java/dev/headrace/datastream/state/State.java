package dev.headrace.datastream.state;

/** A handle on state. That of keyed state always refers to the key of the current record or timer. */
public interface State {
    void clear();
}
