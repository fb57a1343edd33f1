package dev.headrace.datastream.runtime.routing;

/** Chooses the channel of each record on an exchange. Implementations are templates. */
public interface Router<T> {
    /** In place of a channel: every one. */
    int ALL = -1;

    int channelOf(T value) throws Exception;

    /** What a router is made with: the channels that it chooses among, the consumer's key groups, and the producer's index. */
    record Context(int channels, int keyGroups, int subtask) {}
}
