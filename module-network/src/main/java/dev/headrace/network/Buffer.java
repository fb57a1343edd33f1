package dev.headrace.network;

/** A finished range of a segment, on its way to a consumer. Whoever holds it releases it once. */
record Buffer(BufferBuilder owner, int start, int end) {
    void release() {
        owner.release();
    }
}
