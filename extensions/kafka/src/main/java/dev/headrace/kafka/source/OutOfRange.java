package dev.headrace.kafka.source;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.kafka.client.Clients;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** What {@code auto.offset.reset} says to do about an offset that a partition lacks. The consumer would do it silently. */
enum OutOfRange {
    NONE,
    EARLIEST,
    LATEST;

    static OutOfRange of(@Nullable String setting) {
        try {
            return setting == null ? NONE : valueOf(setting.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "auto.offset.reset must be none, earliest or latest, not \"" + setting + "\".", e);
        }
    }

    /** The offset from which to go on in place of {@code wanted}. */
    long resolve(PartitionSplit split, long wanted, Consumer<?, ?> consumer) throws BadInputException {
        TopicPartition partition = split.topicPartition();
        long oldest = consumer.beginningOffsets(List.of(partition)).getOrDefault(partition, 0L);
        long end = consumer.endOffsets(List.of(partition)).getOrDefault(partition, 0L);
        String problem = wanted < oldest
                ? "The offsets %d to %d of %s were deleted before they were read.".formatted(wanted, oldest - 1, split)
                : "The offset %d of %s is out of range: the log was cut back, or never got there. It ends at %d."
                        .formatted(wanted, split, end);
        boolean oldestMovedOn = split.fromOldest() && wanted == split.offset() && wanted < oldest;
        if (this == NONE && !oldestMovedOn) {
            throw new BadInputException(
                    problem + " To go on regardless, set the property auto.offset.reset to earliest or latest.");
        }
        long next = this == EARLIEST || oldestMovedOn ? oldest : end;
        Clients.warn(problem + " Reading goes on from offset " + next + ".");
        return next;
    }
}
