package dev.headrace.files.sink;

/** A policy that completes every file at each checkpoint, and perhaps sooner. */
public abstract class CheckpointRollingPolicy<T, B> implements RollingPolicy<T, B> {
    private static final long serialVersionUID = 1L;

    protected CheckpointRollingPolicy() {}

    @Override
    public boolean shouldRollOnCheckpoint(PartFileInfo<B> part) {
        return true;
    }
}
