package dev.headrace.network;

/**
 * What a channel carries next.
 *
 * <p>A channel is a stream of frames, cut into buffers at any byte. A frame is a little-endian 32-bit header, with the
 * kind in its low two bits and the payload's length above them, and then the payload.
 */
public final class Frame {
    // Ints rather than an enum, since the reader switches on one for every record.

    /** The payload is a serialized value. */
    public static final int RECORD = 0;

    /** The payload is a 64-bit timestamp and then a serialized value. */
    public static final int TIMESTAMPED_RECORD = 1;

    /** The payload is a control message, in a form that the two ends agree on. */
    public static final int EVENT = 2;

    /** The payload stands for records that were passed as objects, which only a channel within one JVM can carry. */
    public static final int OBJECTS = 3;

    /** No whole frame has arrived. */
    public static final int NONE = -1;

    /** The longest payload: 1 GiB less a byte. */
    public static final int MAX_LENGTH = (1 << 30) - 1;

    static final int HEADER_LENGTH = Integer.BYTES;

    /** Of {@link #OBJECTS}: the index of the first among its segment's objects, and their number. */
    static final int OBJECTS_HEAD = 2 * Integer.BYTES;

    /** After that head, each object has a timestamp and a hint. The rest of the frame is not written. */
    static final int PER_OBJECT = 2 * Long.BYTES;

    /** The least room that an object takes in its frame. */
    static final int LIGHTEST_OBJECT = 32;

    private Frame() {}

    static int header(int kind, int length) {
        return length << 2 | kind;
    }

    static int kind(int header) {
        return header & 3;
    }

    static int length(int header) {
        return header >>> 2;
    }
}
