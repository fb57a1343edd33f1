package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.spi.support.WatermarkGroup;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** A group whose members are all in this JVM. */
final class LocalWatermarkGroup implements WatermarkGroup {
    private final Map<Object, Long> timeByMember = new HashMap<>();

    @Override
    public synchronized long exchange(Object member, long time) {
        timeByMember.put(member, time);
        return Collections.min(timeByMember.values());
    }
}
