package dev.headrace.datastream.state;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.time.Duration;

/** How long keyed state lives, in processing time. Immutable. */
public final class StateTtlConfig implements Serializable {
    private static final long serialVersionUID = 1L;

    public static final StateTtlConfig DISABLED = newBuilder(Duration.ofMillis(Long.MAX_VALUE))
            .setUpdateType(UpdateType.Disabled)
            .build();

    private final Duration timeToLive;
    private final UpdateType updateType;
    private final StateVisibility visibility;
    private final boolean cleanedInBackground;

    private StateTtlConfig(Builder builder) {
        timeToLive = builder.timeToLive;
        updateType = builder.updateType;
        visibility = builder.visibility;
        cleanedInBackground = builder.cleanupAsked || !builder.defaultCleanupDisabled;
        if (timeToLive.toMillis() <= 0) {
            throw new IllegalArgumentException("A time to live must be at least 1 ms, not " + timeToLive + ".");
        }
    }

    public static Builder newBuilder(Duration timeToLive) {
        return new Builder(timeToLive);
    }

    public Duration getTimeToLive() {
        return timeToLive;
    }

    public UpdateType getUpdateType() {
        return updateType;
    }

    public StateVisibility getStateVisibility() {
        return visibility;
    }

    public boolean isEnabled() {
        return updateType != UpdateType.Disabled;
    }

    /** Whether expired state is released even if it is never read again. */
    public boolean isCleanedInBackground() {
        return cleanedInBackground;
    }

    /** What starts a value's time again. */
    public enum UpdateType {
        Disabled,
        OnCreateAndWrite,
        OnReadAndWrite
    }

    /** Whether the read that finds a value expired, and removes it, still returns it. */
    public enum StateVisibility {
        ReturnExpiredIfNotCleanedUp,
        NeverReturnExpired
    }

    /** The clock that state expires by. */
    public enum TtlTimeCharacteristic {
        ProcessingTime
    }

    /** By default only writing renews a value, an expired one is never returned, and it is released in the background. */
    public static final class Builder {
        private Duration timeToLive;
        private UpdateType updateType = UpdateType.OnCreateAndWrite;
        private StateVisibility visibility = StateVisibility.NeverReturnExpired;
        private boolean cleanupAsked;
        private boolean defaultCleanupDisabled;

        private Builder(Duration timeToLive) {
            this.timeToLive = timeToLive;
        }

        public Builder setTimeToLive(Duration timeToLive) {
            this.timeToLive = timeToLive;
            return this;
        }

        public Builder setUpdateType(UpdateType updateType) {
            this.updateType = requireNonNull(updateType, "updateType");
            return this;
        }

        public Builder updateTtlOnCreateAndWrite() {
            return setUpdateType(UpdateType.OnCreateAndWrite);
        }

        public Builder updateTtlOnReadAndWrite() {
            return setUpdateType(UpdateType.OnReadAndWrite);
        }

        public Builder setStateVisibility(StateVisibility visibility) {
            this.visibility = requireNonNull(visibility, "visibility");
            return this;
        }

        public Builder returnExpiredIfNotCleanedUp() {
            return setStateVisibility(StateVisibility.ReturnExpiredIfNotCleanedUp);
        }

        public Builder neverReturnExpired() {
            return setStateVisibility(StateVisibility.NeverReturnExpired);
        }

        /** There is only one clock to choose. */
        public Builder setTtlTimeCharacteristic(TtlTimeCharacteristic clock) {
            requireNonNull(clock, "clock");
            return this;
        }

        public Builder useProcessingTime() {
            return setTtlTimeCharacteristic(TtlTimeCharacteristic.ProcessingTime);
        }

        /** Asks for background clean-up, of which there is one kind that paces itself. */
        public Builder cleanupFullSnapshot() {
            cleanupAsked = true;
            return this;
        }

        /** The same as {@link #cleanupFullSnapshot}. */
        public Builder cleanupIncrementally(int cleanupSize, boolean runCleanupForEveryRecord) {
            return cleanupFullSnapshot();
        }

        /** The same as {@link #cleanupFullSnapshot}. */
        public Builder cleanupInRocksdbCompactFilter(long queryTimeAfterNumEntries) {
            return cleanupFullSnapshot();
        }

        /** The same as {@link #cleanupFullSnapshot}. */
        public Builder cleanupInRocksdbCompactFilter(long queryTimeAfterNumEntries, Duration periodicCompactionTime) {
            return cleanupFullSnapshot();
        }

        /** Expired state then stays until it is read, unless one of the {@code cleanup} methods is called too. */
        public Builder disableCleanupInBackground() {
            defaultCleanupDisabled = true;
            return this;
        }

        public StateTtlConfig build() {
            return new StateTtlConfig(this);
        }
    }
}
