package dev.headrace.datastream.spi.operator;

/**
 * One subtask's instance of a step in a job. It implements the {@code process} methods; those of {@link Output} are how the
 * chain calls them, and are not to be overridden. Whatever a method throws fails the job in the operator's name.
 *
 * <p><b>Calls</b>, all on the task's thread: {@link #open}, downstream operators first; records and watermarks; if the
 * input ends, {@link #finish}, upstream first; and {@link #close} in any case, once opening has begun.
 */
public abstract class Operator<IN, OUT> implements Output<IN> {
    protected final OperatorContext<OUT> context;
    protected final Output<OUT> output;

    protected Operator(OperatorContext<OUT> context) {
        this.context = context;
        this.output = context.output();
    }

    public void open() throws Exception {}

    /** The operator owns the record, and may keep or change it. */
    protected abstract void process(IN value, long timestamp) throws Exception;

    /** An operator emits what the watermark makes due, and then passes it on. See {@link Output#watermark}. */
    protected void processWatermark(long time) throws Exception {
        output.watermark(time);
    }

    protected void processIdle(boolean idle) throws Exception {
        output.idle(idle);
    }

    /** The task is about to pause, or has been busy for the buffer time-out: hand over whatever is only being batched. */
    public void flush() throws Exception {}

    /**
     * A checkpoint is being taken, between two records and upstream first: write to the back end what is held only in
     * fields. Whatever is emitted here comes before the barrier.
     */
    public void prepareSnapshot(SnapshotRequest request) throws Exception {}

    /** As {@link dev.headrace.datastream.state.CheckpointListener#notifyCheckpointComplete}. */
    public void checkpointCompleted(long checkpointId) throws Exception {}

    /** Whether, once open, it makes output visible in {@link #checkpointCompleted}. Sources then wait for that. */
    public boolean commits() {
        return false;
    }

    public void finish() throws Exception {}

    public void close() throws Exception {}

    /**
     * Unlike the rest, this is called on any thread, at any time. It reads plain fields, which may be a little out of date,
     * so that the operator pays nothing for being watched.
     */
    public void describe(Vitals vitals) {}

    @Override
    public void collect(IN value, long timestamp) {
        try {
            process(value, timestamp);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void watermark(long time) {
        try {
            processWatermark(time);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void idle(boolean idle) {
        try {
            processIdle(idle);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }
}
