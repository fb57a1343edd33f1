package dev.headrace.files.sink;

/** Completes files at checkpoints only. In a job without checkpoints, each bucket check stands in for one. */
public final class OnCheckpointRollingPolicy<T, B> extends CheckpointRollingPolicy<T, B> {
    private static final long serialVersionUID = 1L;

    private OnCheckpointRollingPolicy() {}

    public static <T, B> OnCheckpointRollingPolicy<T, B> build() {
        return new OnCheckpointRollingPolicy<>();
    }

    @Override
    public boolean shouldRollOnEvent(PartFileInfo<B> part, T element) {
        return false;
    }

    @Override
    public boolean shouldRollOnProcessingTime(PartFileInfo<B> part, long currentTime) {
        return false;
    }
}
