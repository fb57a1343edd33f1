package dev.headrace.datastream.spi.support;

/** The event time of the source subtasks that keep pace with each other. Any thread may call it. */
public interface WatermarkGroup {
    /** Notes a member's time, {@code Long.MAX_VALUE} if it has none that counts, and returns that of the slowest. */
    long exchange(Object member, long time);
}
