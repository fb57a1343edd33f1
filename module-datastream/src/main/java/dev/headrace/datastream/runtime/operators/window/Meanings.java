package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.spi.plan.WindowRules;
import dev.headrace.datastream.spi.support.TimeGrid;
import dev.headrace.datastream.windowing.AlignedWindows;
import dev.headrace.datastream.windowing.GlobalWindows;
import dev.headrace.datastream.windowing.MergingWindowAssigner;
import dev.headrace.datastream.windowing.SessionWindows;
import dev.headrace.datastream.windowing.WindowAssigner;

/** What stored windows stand for. Checkpoints record these texts and a restore compares them, so they never change. */
final class Meanings {
    static final String WHOLE_INPUT = "one window until the input ends";

    private Meanings() {}

    static String ofAligned(TimeGrid grid, boolean eventTime) {
        return clock(eventTime) + " windows of " + grid.size() + " ms, every " + grid.slide() + " ms from "
                + Math.floorMod(grid.offset(), grid.slide());
    }

    /** The gap may change, since a stored session has its own end. */
    static String ofSessions(boolean eventTime) {
        return clock(eventTime) + " sessions";
    }

    static String ofCount(long size) {
        return "windows of " + size + " records";
    }

    /** The lateness counts, since the stored timers that remove windows were set by it. */
    static String of(WindowRules<?, ?> rules) {
        WindowAssigner<?, ?> assigner = rules.assigner();
        boolean eventTime = assigner.isEventTime();
        return of(assigner, eventTime) + (eventTime ? ", kept for " + rules.lateness() + " ms" : "");
    }

    private static String of(WindowAssigner<?, ?> assigner, boolean eventTime) {
        if (assigner instanceof AlignedWindows aligned) {
            return ofAligned(new TimeGrid(aligned.getSize(), aligned.getSlide(), aligned.getOffset()), eventTime);
        } else if (assigner instanceof SessionWindows<?>) {
            return ofSessions(eventTime);
        } else if (assigner instanceof GlobalWindows) {
            return "global windows";
        }
        return clock(eventTime) + (assigner instanceof MergingWindowAssigner<?, ?> ? " merging windows" : " windows");
    }

    private static String clock(boolean eventTime) {
        return eventTime ? "event-time" : "processing-time";
    }
}
