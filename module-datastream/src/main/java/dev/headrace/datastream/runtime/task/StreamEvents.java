package dev.headrace.datastream.runtime.task;

/** The tags of the events that travel with the records of an exchange. Each carries one long. */
public final class StreamEvents {
    static final byte WATERMARK = 0;

    /** 1 when the producer falls idle, 0 when it resumes. */
    static final byte IDLE = 1;

    /** What came before it belongs to the checkpoint with this id. */
    public static final byte BARRIER = 2;

    private StreamEvents() {}
}
