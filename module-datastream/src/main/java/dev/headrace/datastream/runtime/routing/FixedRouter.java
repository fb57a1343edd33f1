package dev.headrace.datastream.runtime.routing;

/** Gives the same answer for every record. */
final class FixedRouter<T> implements Router<T> {
    private final int channel;

    @SuppressWarnings("UnusedVariable") // Every recipe's constructor takes the context.
    FixedRouter(Context context, int channel) {
        this.channel = channel;
    }

    @Override
    public int channelOf(T value) {
        return channel;
    }
}
