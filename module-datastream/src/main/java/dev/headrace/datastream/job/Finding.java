package dev.headrace.datastream.job;

/**
 * One reason why a job gives no output, or gives it slowly.
 *
 * @param operator the {@link OperatorStats#id} of the operator to look at
 * @param subtask the index of its subtask
 */
public record Finding(Kind kind, int operator, int subtask, String cause, String cure) {
    @Override
    public String toString() {
        return cause + " " + cure;
    }

    public enum Kind {
        /** A source has read nothing yet. */
        NO_INPUT,
        /** An operator waits for event time, which a split holds back or which nothing advances. */
        EVENT_TIME_HELD_BACK,
        /** An operator drops records as late. */
        LATE_RECORDS,
        /** The job goes no faster than this operator. */
        BOTTLENECK,
        /** A sink has written records that become visible with the next checkpoint. */
        AWAITING_CHECKPOINT
    }
}
