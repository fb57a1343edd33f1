package dev.headrace.datastream.runtime.routing;

/** Takes the channels in turn. Each producer starts at another, so that short streams spread too. */
class RoundRobinRouter<T> implements Router<T> {
    private final int channels;
    private int next;

    RoundRobinRouter(Context context) {
        channels = context.channels();
        next = context.subtask() % channels;
    }

    @Override
    public int channelOf(T value) {
        int channel = next;
        next = channel + 1 == channels ? 0 : channel + 1;
        return channel;
    }
}
