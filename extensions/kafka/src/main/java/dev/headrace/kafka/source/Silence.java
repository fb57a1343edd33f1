package dev.headrace.kafka.source;

import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Tells a broker that is gone from a quiet topic, which look the same to {@code poll}. On the fetcher's thread. */
final class Silence {
    private final Clients clients;
    private final boolean fatal;
    private final long patienceNanos;
    private long since = System.nanoTime();
    private boolean asking;

    Silence(Clients clients, boolean fatal) {
        this.clients = clients;
        this.fatal = fatal;
        patienceNanos = Duration.ofMillis(Fetcher.patienceMillis(clients)).toNanos();
    }

    void end() {
        since = System.nanoTime();
        asking = false;
    }

    /** After a long silence, asks the broker a question. A wake-up cuts the wait short, and the next call goes on with it. */
    void check(Consumer<?, ?> consumer, Set<TopicPartition> partitions) throws IOException {
        if (!asking) {
            if (System.nanoTime() - since < patienceNanos) {
                return;
            }
            asking = true;
            since = System.nanoTime();
        }
        long left = patienceNanos - (System.nanoTime() - since);
        if (left <= 0 || !answers(consumer, partitions, Duration.ofNanos(left))) {
            IOException failure =
                    clients.failure("read " + partitions, new TimeoutException("default.api.timeout.ms has passed"));
            if (fatal) {
                throw failure;
            }
            Clients.warn(failure.getMessage() + " The source keeps trying.");
        }
        end();
    }

    private static boolean answers(Consumer<?, ?> consumer, Set<TopicPartition> partitions, Duration timeout) {
        try {
            return consumer.endOffsets(partitions, timeout).size() == partitions.size();
        } catch (TimeoutException e) {
            return false;
        }
    }
}
