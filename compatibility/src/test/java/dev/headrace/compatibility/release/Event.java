package dev.headrace.compatibility.release;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A record of {@link ReleasedJob}. Key 0 has half of them, so that its state is long enough to be stored in pages. */
public record Event(long key, long time, int serial, int kind, boolean late) implements Serializable {
    static final int COUNT = 700;
    /** How far the watermark is behind. */
    static final long LAG = 150;

    static List<Event> all() {
        Random random = new Random(15);
        List<Event> events = new ArrayList<>();
        for (int serial = 0; serial < COUNT; serial++) {
            boolean late = serial % 37 == 36;
            long time = serial + random.nextInt(15) - (late ? LAG + 30 : 0);
            events.add(
                    new Event(random.nextBoolean() ? 0 : 1 + random.nextInt(5), time, serial, random.nextInt(4), late));
        }
        return events;
    }

    String name() {
        return "key " + key;
    }

    boolean isLast() {
        return serial == COUNT - 1;
    }

    /** Depends on the order of its arguments. */
    static Event mix(Event first, Event second) {
        return new Event(first.key, first.time, 31 * first.serial + second.serial, first.kind, false);
    }

    /** Short, and different for any other events or order. */
    static String digest(Iterable<Event> events) {
        List<Integer> serials = new ArrayList<>();
        events.forEach(event -> serials.add(event.serial));
        return serials.size() + "#" + serials.hashCode();
    }
}
