package dev.headrace.datastream.runtime.core;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** The event time of the source subtasks that keep pace with each other. Any thread may call it. */
public final class WatermarkGroup {
    private final Map<Object, Long> timeByMember = new HashMap<>();

    /** Notes a member's time, {@code Long.MAX_VALUE} if it has none that counts, and returns that of the slowest. */
    public synchronized long exchange(Object member, long time) {
        timeByMember.put(member, time);
        return Collections.min(timeByMember.values());
    }
}
