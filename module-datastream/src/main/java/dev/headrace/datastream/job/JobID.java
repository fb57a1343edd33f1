package dev.headrace.datastream.job;

import java.io.Serializable;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Tells one execution of a job from all others. It is random, but no secret. */
public final class JobID implements Serializable {
    private static final long serialVersionUID = 1L;

    private final long lower;
    private final long upper;

    public JobID() {
        this(ThreadLocalRandom.current().nextLong(), ThreadLocalRandom.current().nextLong());
    }

    public JobID(long lower, long upper) {
        this.lower = lower;
        this.upper = upper;
    }

    public static JobID generate() {
        return new JobID();
    }

    public static JobID fromHexString(String hex) {
        if (!hex.matches("\\p{XDigit}{32}")) {
            throw new IllegalArgumentException("A job's id is 32 hexadecimal digits, not \"" + hex + "\".");
        }
        return new JobID(HexFormat.fromHexDigitsToLong(hex, 0, 16), HexFormat.fromHexDigitsToLong(hex, 16, 32));
    }

    public String toHexString() {
        return HexFormat.of().toHexDigits(lower) + HexFormat.of().toHexDigits(upper);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JobID that && lower == that.lower && upper == that.upper;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(lower ^ upper);
    }

    @Override
    public String toString() {
        return toHexString();
    }
}
