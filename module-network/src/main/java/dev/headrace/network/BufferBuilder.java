package dev.headrace.network;

import dev.headrace.memory.MemorySegment;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A heap segment that is being filled. What has been written goes to consumers in {@link Buffer} slices, so a flush
 * does not cost a segment.
 *
 * <p><b>Ownership:</b> the filler and each holder of a slice have one reference. The last to let go hands the segment
 * to the recycler, on its own thread.
 */
public final class BufferBuilder {
    private final MemorySegment segment;
    private final Consumer<MemorySegment> recycler;
    private final AtomicInteger references = new AtomicInteger(1);
    private final @Nullable Pace pace;
    private int sliced;
    private @Nullable Object @Nullable [] objects;

    public BufferBuilder(MemorySegment segment, Consumer<MemorySegment> recycler) {
        this(segment, recycler, null);
    }

    BufferBuilder(MemorySegment segment, Consumer<MemorySegment> recycler, @Nullable Pace pace) {
        this.segment = segment;
        this.recycler = recycler;
        this.pace = pace;
    }

    /** How much of the segment may be filled, for a frame that must have {@code least} bytes in one piece. */
    int capacity(int least) {
        return pace == null ? segment.size() : Math.min(segment.size(), Math.max(least, pace.portion()));
    }

    /** As {@link #release}, for a filler whose slices may still be on their way. */
    void seal() {
        if (pace != null) {
            pace.sent(sliced);
        }
        release();
    }

    /** The segment's array, not a copy. */
    public byte[] array() {
        return segment.getArray();
    }

    /** The bytes from the previous slice up to {@code end}, or null if there are none. Filler's thread only. */
    public @Nullable Buffer sliceTo(int end) {
        Objects.checkFromToIndex(sliced, end, segment.size());
        if (end == sliced) {
            return null;
        }
        retain();
        Buffer slice = new Buffer(this, sliced, end);
        sliced = end;
        return slice;
    }

    /**
     * The objects that this segment's {@link Frame#OBJECTS} stand for. They are let go with this builder, so the room that
     * they take in the segment bounds the heap that they hold.
     */
    @Nullable
    Object @Nullable [] objects() {
        return objects;
    }

    /** Called once, by the filler. Arrays are not pooled, since the collector makes storing into an old one dear. */
    @Nullable
    Object[] newObjects(int capacity) {
        objects = new Object[capacity];
        return objects;
    }

    void retain() {
        references.incrementAndGet();
    }

    /** Lets go of the filler's reference. */
    public void release() {
        int left = references.decrementAndGet();
        if (left == 0) {
            recycler.accept(segment);
            if (pace != null) {
                pace.returned(sliced);
            }
        } else if (left < 0) {
            throw new IllegalStateException("A buffer was released more often than it was held.");
        }
    }
}
