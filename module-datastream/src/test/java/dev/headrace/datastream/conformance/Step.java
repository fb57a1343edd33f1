package dev.headrace.datastream.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** An event for one of two inputs, the clock when it comes, and the watermark after it. */
record Step(Event event, boolean second, long clock, long watermark) {
    /** Events on both sides of the epoch and out of order, some of them late. */
    static List<Step> script(Random random, int count) {
        int keys = 1 + random.nextInt(12);
        int disorder = 1 + random.nextInt(60);
        int pace = 1 + random.nextInt(6);
        List<Step> steps = new ArrayList<>();
        long now = -150;
        long watermark = Long.MIN_VALUE;
        for (int serial = 0; serial < count; serial++) {
            now += random.nextInt(30) == 0 ? 100 : random.nextInt(pace + 1);
            watermark = random.nextInt(4) == 0 ? Math.max(watermark, now - random.nextInt(40)) : watermark;
            Event event = new Event(random.nextInt(keys), now - random.nextInt(disorder), serial, random.nextInt(5));
            steps.add(new Step(event, random.nextInt(3) == 0, now + 1000, watermark));
        }
        return steps;
    }
}
