package dev.headrace.datastream.runtime.routing;

/** Gives the same answer for every record. */
class FixedRouter<T> implements Router<T> {
    private final int channel;

    FixedRouter(int channel) {
        this.channel = channel;
    }

    @Override
    public int channelOf(T value) {
        return channel;
    }
}
