package dev.headrace.datastream.remote;

/** The tags of the events between a published stream's records. Each carries one long. They are part of the wire format. */
final class LinkEvents {
    static final byte WATERMARK = 0;

    /** 1 when the publishing subtask falls idle, 0 when it resumes. */
    static final byte IDLE = 1;

    private LinkEvents() {}
}
