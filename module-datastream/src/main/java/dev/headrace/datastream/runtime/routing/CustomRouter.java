package dev.headrace.datastream.runtime.routing;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.functions.Partitioner;

/** Asks the user's {@link Partitioner}. */
class CustomRouter<T, K> implements Router<T> {
    private final Partitioner<K> partitioner;
    private final KeySelector<T, K> keySelector;
    private final int channels;

    CustomRouter(Context context, Partitioner<K> partitioner, KeySelector<T, K> keySelector) {
        this.partitioner = partitioner;
        this.keySelector = keySelector;
        channels = context.channels();
    }

    @Override
    public int channelOf(T value) throws Exception {
        int channel = partitioner.partition(keySelector.getKey(value), channels);
        if (channel < 0 || channel >= channels) {
            throw new IndexOutOfBoundsException(
                    "The partitioner chose subtask %d, but they are numbered 0 to %d. Math.floorMod keeps a negative key in range."
                            .formatted(channel, channels - 1));
        }
        return channel;
    }
}
