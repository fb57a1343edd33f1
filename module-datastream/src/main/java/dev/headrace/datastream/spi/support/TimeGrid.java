package dev.headrace.datastream.spi.support;

/** Windows of one size that start at {@code offset} and every {@code slide} from it. */
public record TimeGrid(long size, long slide, long offset) implements Shared {
    public boolean overlaps() {
        return size > slide;
    }

    /** How long before {@code time} the latest window started. */
    public long sinceStart(long time) {
        return Math.floorMod(Math.floorMod(time, slide) - offset, slide);
    }

    /** How long after {@code time} the next window has its last millisecond. */
    public long untilLast(long time) {
        return Math.floorMod((size - 1) % slide - sinceStart(time), slide);
    }

    /**
     * The time by which a record finds its windows. Windows that do not overlap are cut short at the ends of time, but
     * others could then not be told apart. So a result that is stamped with the end of time, as from a count window or
     * a batch reduce, moves back by whole slides: far enough to leave room for further windows downstream.
     */
    public long placeOf(long time) {
        boolean atEnd = overlaps() && time >= Long.MAX_VALUE - 1;
        return requireInRange(atEnd ? time - Long.MAX_VALUE / 2 / slide * slide : time);
    }

    private long requireInRange(long time) {
        if (overlaps() && (time >= Long.MAX_VALUE - size || time <= Long.MIN_VALUE + size)) {
            throw new IllegalArgumentException("The sliding windows of the timestamp " + time
                    + " reach beyond the range of a long. Timestamps are milliseconds since the epoch.");
        }
        return time;
    }

    /** The start of the window whose last millisecond is {@code lastTime}. */
    public long startOf(long lastTime) {
        return Times.plus(lastTime, overlaps() ? 1 - size : -sinceStart(lastTime));
    }
}
