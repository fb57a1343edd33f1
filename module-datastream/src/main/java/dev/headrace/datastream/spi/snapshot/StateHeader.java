package dev.headrace.datastream.spi.snapshot;

/**
 * Says what one named piece of an operator's state is. A host stores it beside the bytes and does not interpret it.
 *
 * @param kind a word that never changes, such as {@code value}, {@code map} or {@code timers}
 * @param description the stored types, for people
 * @param format what the back end needs to read the bytes: layouts and serializer snapshots
 */
@SuppressWarnings("ArrayRecordComponent")
public record StateHeader(String name, String kind, String description, byte[] format) {
    /** Whether it is a number that only describes the operator's other state, such as its watermark. */
    public boolean isMark() {
        return kind.equals("mark");
    }
}
