package dev.headrace.network;

import org.jspecify.annotations.Nullable;

/**
 * A finished range of a segment, on its way to a consumer.
 *
 * <p><b>Ownership:</b> whoever is given it releases it once, and does not change its bytes, which others may share.
 */
public final class Buffer {
    private final BufferBuilder owner;
    private final int start;
    private final int end;

    Buffer(BufferBuilder owner, int start, int end) {
        this.owner = owner;
        this.start = start;
        this.end = end;
    }

    /** The segment's array, not a copy. */
    public byte[] array() {
        return owner.array();
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    @Nullable
    Object @Nullable [] objects() {
        return owner.objects();
    }

    /** Adds a holder, who must release it too. */
    Buffer retain() {
        owner.retain();
        return this;
    }

    public void release() {
        owner.release();
    }
}
