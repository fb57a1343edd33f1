package dev.headrace.files.sink;

import dev.headrace.memory.MemorySize;
import java.time.Duration;

/** Completes a file once it is past 128 MB, a minute old, or has had no record for a minute. The builder changes each. */
public final class DefaultRollingPolicy<T, B> implements RollingPolicy<T, B> {
    private static final long serialVersionUID = 1L;

    private final long maxPartSize;
    private final long rolloverMillis;
    private final long inactivityMillis;

    private DefaultRollingPolicy(long maxPartSize, long rolloverMillis, long inactivityMillis) {
        this.maxPartSize = maxPartSize;
        this.rolloverMillis = rolloverMillis;
        this.inactivityMillis = inactivityMillis;
    }

    public static PolicyBuilder builder() {
        return new PolicyBuilder();
    }

    @Override
    public boolean shouldRollOnCheckpoint(PartFileInfo<B> part) {
        return part.getSize() > maxPartSize;
    }

    @Override
    public boolean shouldRollOnEvent(PartFileInfo<B> part, T element) {
        return shouldRollOnCheckpoint(part);
    }

    @Override
    public boolean shouldRollOnProcessingTime(PartFileInfo<B> part, long currentTime) {
        return currentTime - part.getCreationTime() >= rolloverMillis
                || currentTime - part.getLastUpdateTime() >= inactivityMillis;
    }

    public long getMaxPartSize() {
        return maxPartSize;
    }

    /** In milliseconds. */
    public long getRolloverInterval() {
        return rolloverMillis;
    }

    /** In milliseconds. */
    public long getInactivityInterval() {
        return inactivityMillis;
    }

    /** The limits of a {@link DefaultRollingPolicy}. */
    public static final class PolicyBuilder {
        private long maxPartSize = 128 << 20;
        private long rolloverMillis = 60_000;
        private long inactivityMillis = 60_000;

        private PolicyBuilder() {}

        /** A file ends with the record that takes it past this size. */
        public PolicyBuilder withMaxPartSize(MemorySize size) {
            maxPartSize = positive(size.getBytes(), "The size of a part");
            return this;
        }

        public PolicyBuilder withRolloverInterval(Duration interval) {
            rolloverMillis = positive(interval.toMillis(), "The rollover interval");
            return this;
        }

        public PolicyBuilder withInactivityInterval(Duration interval) {
            inactivityMillis = positive(interval.toMillis(), "The inactivity interval");
            return this;
        }

        public <T, B> DefaultRollingPolicy<T, B> build() {
            return new DefaultRollingPolicy<>(maxPartSize, rolloverMillis, inactivityMillis);
        }

        private static long positive(long value, String subject) {
            if (value < 1) {
                throw new IllegalArgumentException(subject + " must be above zero.");
            }
            return value;
        }
    }
}
