package dev.headrace.datastream.runtime.routing;

/** Chooses the channel of each record on an exchange. Implementations are templates. */
public interface Router<T> {
    /** In place of a channel: every one. */
    int ALL = -1;

    int channelOf(T value) throws Exception;

    /** The key of the record that was routed last, as {@code StateBackend.readAhead} takes it. Zero if it has none. */
    default long lastKeyTag() {
        return 0;
    }

    /** What batch mode sorts by: the same for equal keys, and nearly never for others. Only keyed routers have one. */
    default long keyPrefixOf(T value) throws Exception {
        throw new UnsupportedOperationException("These records have no keys.");
    }

    /** What a router is made with: the channels that it chooses among, the consumer's key groups, and the producer's index. */
    record Context(int channels, int keyGroups, int subtask) {}
}
