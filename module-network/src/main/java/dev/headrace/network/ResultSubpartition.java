package dev.headrace.network;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The producer's end of one channel, or of all at once: the segment being filled, and the way to hand its bytes over. */
final class ResultSubpartition {
    private final ResultPartition partition;
    private final int index;
    private @Nullable BufferBuilder builder;

    ResultSubpartition(ResultPartition partition, int index) {
        this.partition = partition;
        this.index = index;
    }

    boolean isOpen() {
        return builder != null;
    }

    /** Gets the next segment to fill, which may mean waiting or writing to disk. */
    byte[] open() throws IOException {
        builder = partition.requestBuilder(index);
        return builder.array();
    }

    /** Of the open segment, as is the next. See {@link BufferBuilder#capacity}. */
    int capacity(int least) {
        return requireNonNull(builder).capacity(least);
    }

    @Nullable
    Object[] newObjects(int capacity) {
        return requireNonNull(builder).newObjects(capacity);
    }

    /** Hands over the bytes up to {@code end}. */
    void publish(int end) throws IOException {
        Buffer slice = builder == null ? null : builder.sliceTo(end);
        if (slice != null) {
            partition.deliver(index, slice);
        }
    }

    /** Lets go of the segment; what was not published is dropped. */
    void release() {
        if (builder != null) {
            builder.seal();
            builder = null;
        }
    }
}
