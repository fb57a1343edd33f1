package dev.headrace.datastream.runtime.routing;

import java.util.SplittableRandom;

/** Picks a channel at random. */
class RandomRouter<T> implements Router<T> {
    private final SplittableRandom random = new SplittableRandom();
    private final int channels;

    RandomRouter(Context context) {
        channels = context.channels();
    }

    @Override
    public int channelOf(T value) {
        return random.nextInt(channels);
    }
}
