package dev.headrace.files.sink;

import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Chooses the folder, below the sink's own, that a record goes to. */
@FunctionalInterface
public interface BucketAssigner<T, B> extends Serializable {
    /** Slashes make nested folders. Whatever else could lead out of the sink's folder is escaped. */
    B getBucketId(T element, Context context);

    /** Never called, since checkpoints store paths. It is here for assigners that come from Flink. */
    default SimpleVersionedSerializer<B> getSerializer() {
        throw new UnsupportedOperationException("This assigner has no serializer for its bucket ids.");
    }

    /** About the record being written; valid during that call only. */
    interface Context {
        long currentProcessingTime();

        long currentWatermark();

        /** The record's event time, or null if it has none. */
        @Nullable
        Long timestamp();
    }
}
