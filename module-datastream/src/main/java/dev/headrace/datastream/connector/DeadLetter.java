package dev.headrace.datastream.connector;

import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.types.TypeInformation;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A record that a source could not read.
 *
 * @param origin the file, or the topic and partition
 * @param position the place in it, such as {@code line 7} or {@code offset 42}
 * @param raw the record as it was found
 */
@SuppressWarnings("ArrayRecordComponent") // Equality is by content, below.
public record DeadLetter(String origin, String position, byte[] raw, String cause) implements Serializable {
    /** The side output of every source. */
    public static final OutputTag<DeadLetter> TAG =
            new OutputTag<>("dead letters", TypeInformation.of(DeadLetter.class));

    /** The raw bytes as UTF-8, for display: any that are not valid show as replacement characters. */
    public String text() {
        return new String(raw, StandardCharsets.UTF_8);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DeadLetter that
                && origin.equals(that.origin)
                && position.equals(that.position)
                && Arrays.equals(raw, that.raw)
                && cause.equals(that.cause);
    }

    @Override
    public int hashCode() {
        return Objects.hash(origin, position, Arrays.hashCode(raw), cause);
    }

    @Override
    public String toString() {
        return origin + ", " + position + ": " + cause;
    }
}
