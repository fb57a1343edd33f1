package dev.headrace.kafka.source;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.kafka.client.Causes;
import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Makes sure that a consumer's topics are still those that its offsets belong to.
 *
 * <p>A consumer goes on at the same offset in a topic that has been made anew, and does not say so. It can fetch from that
 * topic after an update of its metadata, or by name while its metadata lacks the topic. So the topics' ids are compared after
 * each update, and after each fetch while a topic is missing, before any more messages are passed on.
 *
 * <p><b>Thread:</b> the fetcher's, but for {@link #ask}.
 */
final class TopicWatch implements AutoCloseable {
    private static final long WAIT_MILLIS = 100;
    // A broker may not have heard yet of a topic that has just been made.
    private static final long DELETED_AFTER_MILLIS = 10_000;

    private final Clients clients;
    private final Admin admin;
    private final long deletedAfterNanos;
    private final Map<String, Long> missingSince = new HashMap<>();
    private final Set<String> deleted = new HashSet<>();
    private boolean askedSinceFetch;
    private volatile Set<String> names = Set.of();
    // The latest question, until its answer has been compared.
    private final AtomicReference<@Nullable Map<String, KafkaFuture<TopicDescription>>> asked = new AtomicReference<>();

    TopicWatch(Clients clients, long patienceMillis) throws IOException {
        this.clients = clients;
        deletedAfterNanos = TimeUnit.MILLISECONDS.toNanos(Math.min(DELETED_AFTER_MILLIS, patienceMillis));
        admin = clients.admin();
    }

    void follow(Collection<Feed> feeds) {
        names = feeds.stream().map(feed -> feed.split.topic()).collect(Collectors.toUnmodifiableSet());
        missingSince.keySet().retainAll(names);
        ask();
    }

    /** It does not wait, so the answer is on its way beside the consumer's next fetch. */
    void ask() {
        asked.set(admin.describeTopics(names).topicNameValues());
    }

    void fetchBegins() {
        askedSinceFetch = false;
    }

    /** Waits a moment at most. Answers true if what has been fetched so far is from the splits' own topics. */
    boolean confirm(Collection<Feed> feeds) throws IOException, InterruptedException {
        if (!takeAnswers(feeds)) {
            return false;
        }
        if (missingSince.isEmpty() || askedSinceFetch) {
            return true;
        }
        askedSinceFetch = true;
        ask();
        return false;
    }

    private boolean takeAnswers(Collection<Feed> feeds) throws IOException, InterruptedException {
        Map<String, KafkaFuture<TopicDescription>> answers = asked.get();
        if (answers == null) {
            return true;
        }
        try {
            for (Feed feed : feeds) {
                KafkaFuture<TopicDescription> answer = answers.get(feed.split.topic());
                if (answer != null) {
                    compare(feed.split, answer);
                }
            }
        } catch (TimeoutException stillAsking) {
            return false;
        } catch (ExecutionException e) {
            if (!Causes.hasCause(e, RetriableException.class::isInstance)) {
                throw clients.failure("find the topics " + answers.keySet(), "Read", e);
            }
            ask();
        }
        return asked.compareAndSet(answers, null);
    }

    private void compare(PartitionSplit split, KafkaFuture<TopicDescription> answer)
            throws BadInputException, InterruptedException, ExecutionException, TimeoutException {
        try {
            if (!answer.get(WAIT_MILLIS, TimeUnit.MILLISECONDS)
                    .topicId()
                    .toString()
                    .equals(split.topicId())) {
                throw SplitPlan.madeAnew(split.topic());
            }
            missingSince.remove(split.topic());
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                throw e;
            }
            missingSince.putIfAbsent(split.topic(), System.nanoTime());
            if (System.nanoTime() - missingSince.get(split.topic()) >= deletedAfterNanos) {
                deleted.add(split.topic());
            }
        }
    }

    /** The topics that have turned out to be deleted since the last call. */
    Set<String> takeDeleted() {
        Set<String> taken = Set.copyOf(deleted);
        missingSince.keySet().removeAll(taken);
        deleted.clear();
        return taken;
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
