package dev.headrace.datastream.config;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.time.Duration;

/** A job's {@link CheckpointingOptions}, as getters and setters. Times are in milliseconds. */
public final class CheckpointConfig implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Configuration settings;

    /** A view of these settings. */
    CheckpointConfig(Configuration settings) {
        this.settings = settings;
    }

    public boolean isCheckpointingEnabled() {
        return getCheckpointInterval() > 0;
    }

    public void disableCheckpointing() {
        settings.removeConfig(CheckpointingOptions.CHECKPOINTING_INTERVAL);
    }

    /** -1 if no checkpoints are taken. */
    public long getCheckpointInterval() {
        Duration interval = settings.get(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ZERO);
        return interval.isZero() ? -1 : Math.max(1, interval.toMillis());
    }

    /** From the start of one checkpoint to that of the next. */
    public void setCheckpointInterval(long millis) {
        setMillis(CheckpointingOptions.CHECKPOINTING_INTERVAL, millis, 1);
    }

    public long getCheckpointTimeout() {
        return get(CheckpointingOptions.CHECKPOINTING_TIMEOUT).toMillis();
    }

    public void setCheckpointTimeout(long millis) {
        setMillis(CheckpointingOptions.CHECKPOINTING_TIMEOUT, millis, 1);
    }

    public long getMinPauseBetweenCheckpoints() {
        return get(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS).toMillis();
    }

    /** From the end of one checkpoint to the start of the next. */
    public void setMinPauseBetweenCheckpoints(long millis) {
        setMillis(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS, millis, 0);
    }

    public int getTolerableCheckpointFailureNumber() {
        return get(CheckpointingOptions.TOLERABLE_FAILURE_NUMBER);
    }

    /** See {@link CheckpointingOptions#TOLERABLE_FAILURE_NUMBER}. */
    public void setTolerableCheckpointFailureNumber(int failures) {
        RecoverySettings.requireAtLeast(0, failures);
        settings.set(CheckpointingOptions.TOLERABLE_FAILURE_NUMBER, failures);
    }

    public int getMaxConcurrentCheckpoints() {
        return get(CheckpointingOptions.MAX_CONCURRENT_CHECKPOINTS);
    }

    /** See {@link CheckpointingOptions#MAX_CONCURRENT_CHECKPOINTS}. */
    public void setMaxConcurrentCheckpoints(int checkpoints) {
        RecoverySettings.requireAtLeast(1, checkpoints);
        settings.set(CheckpointingOptions.MAX_CONCURRENT_CHECKPOINTS, checkpoints);
    }

    public CheckpointingMode getCheckpointingConsistencyMode() {
        return get(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE);
    }

    public void setCheckpointingConsistencyMode(CheckpointingMode mode) {
        settings.set(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE, mode);
    }

    public CheckpointingMode getCheckpointingMode() {
        return getCheckpointingConsistencyMode();
    }

    public void setCheckpointingMode(CheckpointingMode mode) {
        setCheckpointingConsistencyMode(mode);
    }

    public ExternalizedCheckpointRetention getExternalizedCheckpointRetention() {
        return get(CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION);
    }

    public void setExternalizedCheckpointRetention(ExternalizedCheckpointRetention retention) {
        settings.set(CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION, retention);
    }

    public boolean isUnalignedCheckpointsEnabled() {
        return get(CheckpointingOptions.ENABLE_UNALIGNED);
    }

    public void enableUnalignedCheckpoints() {
        enableUnalignedCheckpoints(true);
    }

    /** See {@link CheckpointingOptions#ENABLE_UNALIGNED}. */
    public void enableUnalignedCheckpoints(boolean enabled) {
        settings.set(CheckpointingOptions.ENABLE_UNALIGNED, enabled);
    }

    public Duration getAlignedCheckpointTimeout() {
        return get(CheckpointingOptions.ALIGNED_CHECKPOINT_TIMEOUT);
    }

    public void setAlignedCheckpointTimeout(Duration timeout) {
        settings.set(CheckpointingOptions.ALIGNED_CHECKPOINT_TIMEOUT, timeout);
    }

    private <T> T get(ConfigOption<T> option) {
        return requireNonNull(settings.get(option));
    }

    private void setMillis(ConfigOption<Duration> option, long millis, long least) {
        if (millis < least) {
            throw new IllegalArgumentException(
                    "The setting %s must be at least %d ms, not %d.".formatted(option.key(), least, millis));
        }
        settings.set(option, Duration.ofMillis(millis));
    }
}
