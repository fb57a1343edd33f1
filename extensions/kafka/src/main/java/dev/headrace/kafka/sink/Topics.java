package dev.headrace.kafka.sink;

import static dev.headrace.kafka.client.Causes.hasCause;
import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.InitContext;
import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * What one subtask knows of the topics that it writes to. It finds what a topic would refuse before that is sent, or is
 * in a checkpoint, and gives each message a timestamp that its topic accepts and keeps.
 */
final class Topics implements AutoCloseable {
    private static final long KEPT_NANOS = Duration.ofMinutes(5).toNanos();
    // A message is not refused on older knowledge.
    private static final long FRESH_NANOS = Duration.ofSeconds(1).toNanos();

    private final PacedConnection connection;
    private final InitContext context;
    private final long largestRequest;
    private final boolean compresses;
    private final Map<String, Topic> byName = new HashMap<>();
    private final Set<String> refusingTimestamps = new HashSet<>();
    private long largestBatch = Long.MAX_VALUE;
    private boolean warnedOfTimestamp;
    private @Nullable Admin admin;

    /** One that does not exist has no partitions. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Topic(int[] partitions, TopicRules rules, long learntAt) {
        boolean isOlderThan(long nanos) {
            return System.nanoTime() - learntAt > nanos;
        }
    }

    Topics(PacedConnection connection, InitContext context) {
        this.connection = connection;
        this.context = context;
        Clients clients = connection.clients();
        largestRequest = clients.getLong("max.request.size", 1 << 20);
        compresses = clients.get("compression.type") != null && !"none".equals(clients.get("compression.type"));
    }

    Admin admin() throws IOException {
        if (admin == null) {
            admin = connection.clients().admin();
        }
        return admin;
    }

    int[] partitionsOf(String name) throws IOException, InterruptedException {
        Topic topic = topic(name);
        if (topic.partitions().length == 0 && topic.isOlderThan(FRESH_NANOS)) {
            topic = learn(name);
        }
        if (topic.partitions().length == 0) {
            throw new IOException(absenceOf(name));
        }
        return topic.partitions();
    }

    /** The largest {@code batch.size} that suits the topics met so far. */
    long largestBatch() {
        return largestBatch;
    }

    /** Why the message cannot be written, or null if nothing is known against it. */
    @Nullable
    String objectionTo(ProducerRecord<byte[], byte[]> message) throws IOException, InterruptedException {
        Topic topic = topic(message.topic());
        String objection = objection(message, topic);
        if (objection != null && (topic.isOlderThan(FRESH_NANOS) || hasGrown(message, topic))) {
            topic = learn(message.topic());
            objection = objection(message, topic);
        }
        if (topic.partitions().length == 0 && !context.hasDeadLetters()) {
            // Somebody may yet create it, so this does not rule a restart out.
            throw new IOException(objection);
        }
        return objection;
    }

    private boolean hasGrown(ProducerRecord<byte[], byte[]> message, Topic topic) throws IOException {
        return message.partition() != null
                && topic.partitions().length > 0
                && countPartitions(message.topic()) > topic.partitions().length;
    }

    private @Nullable String objection(ProducerRecord<byte[], byte[]> message, Topic topic) {
        int count = topic.partitions().length;
        if (count == 0) {
            return absenceOf(message.topic());
        }
        if (message.partition() != null && message.partition() >= count) {
            return "A record is for partition %d of the topic %s, whose last partition is %d."
                    .formatted(message.partition(), message.topic(), count - 1);
        }
        if (message.key() == null && topic.rules().needsKey()) {
            return "The topic is compacted, so it takes no message without key.";
        }
        long size = TopicRules.sizeOf(message);
        if (size > largestRequest || (size > topic.rules().largestBatch() && !compresses)) {
            return "A message of %d bytes is too large for %s."
                    .formatted(
                            size,
                            size > largestRequest
                                    ? "the producer's max.request.size"
                                    : "the topic's max.message.bytes");
        }
        return null;
    }

    private static String absenceOf(String name) {
        return "The topic " + name + " does not exist, and the broker did not create it.";
    }

    /** The message as it is to be sent now. */
    ProducerRecord<byte[], byte[]> fit(ProducerRecord<byte[], byte[]> message)
            throws IOException, InterruptedException {
        if (message.timestamp() == null) {
            return message;
        }
        long now = System.currentTimeMillis();
        TopicRules rules = topic(message.topic()).rules();
        if (rules.allows(message.timestamp(), now)) {
            return message;
        }
        if (!warnedOfTimestamp) {
            warnedOfTimestamp = true;
            Clients.warn(
                    ("The topic %s might refuse the timestamp %d, or delete its message early. Such messages get the time of "
                                    + "sending, and keep their event time in the header headrace.event-time.%s")
                            .formatted(
                                    message.topic(),
                                    message.timestamp(),
                                    rules.equals(TopicRules.UNKNOWN)
                                            ? " With the permission DescribeConfigs, the sink would know the topic's limits."
                                            : ""));
        }
        return TopicRules.stampedNow(message, now);
    }

    /** From now on, all of the topic's messages get the time of sending. */
    void stopSendingTimestamps(String name) {
        refusingTimestamps.add(name);
        byName.remove(name);
    }

    private Topic topic(String name) throws IOException, InterruptedException {
        Topic known = byName.get(name);
        return known != null ? known : learn(name);
    }

    private Topic learn(String name) throws IOException, InterruptedException {
        context.withoutCheckpointTimeout(() -> {
            Topic before = byName.get(name);
            // The producer would wait again for the broker to create it.
            boolean absent = before != null && before.partitions().length == 0 && !exists(name);
            int count = absent ? 0 : countPartitions(name);
            TopicRules rules = count == 0 ? TopicRules.UNKNOWN : rulesOf(name);
            largestBatch = Math.min(largestBatch, rules.largestBatch());
            byName.put(
                    name,
                    new Topic(
                            IntStream.range(0, count).toArray(),
                            refusingTimestamps.contains(name) ? rules.withoutTimestamps() : rules,
                            System.nanoTime()));
        });
        return topic(name);
    }

    private int countPartitions(String name) throws IOException {
        try {
            return connection.producer().partitionsFor(name).size();
        } catch (KafkaException e) {
            connection.requireAlive();
            if (hasCause(e, Topics::isAbsence)) {
                return 0;
            }
            throw connection.clients().failure("find the topic " + name, "Write", e);
        }
    }

    private static boolean isAbsence(Throwable cause) {
        return cause instanceof UnknownTopicOrPartitionException || cause instanceof InvalidTopicException;
    }

    /** Whether the topic existed when it was last looked at. It creates none. */
    boolean isPresent(String name) throws IOException, InterruptedException {
        Topic known = byName.get(name);
        return known == null ? exists(name) : known.partitions().length > 0;
    }

    /** Unlike the producer's question, this one creates no topic. */
    private boolean exists(String name) throws IOException, InterruptedException {
        try {
            admin().describeTopics(List.of(name)).allTopicNames().get();
            return true;
        } catch (ExecutionException e) {
            if (hasCause(e, Topics::isAbsence)) {
                return false;
            }
            throw connection.clients().failure("find the topic " + name, "Write", e);
        }
    }

    private TopicRules rulesOf(String name) throws IOException, InterruptedException {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, name);
        try {
            return TopicRules.of(requireNonNull(
                    admin().describeConfigs(List.of(topic)).all().get().get(topic)));
        } catch (ExecutionException notTold) {
            // The broker still refuses what it must, which only takes longer to find out.
            return TopicRules.UNKNOWN;
        }
    }

    /** Drops old knowledge, so that added partitions and changed settings are noticed. */
    void refresh() {
        byName.values().removeIf(topic -> topic.partitions().length > 0 && topic.isOlderThan(KEPT_NANOS));
    }

    /** Something has failed, perhaps because a topic has changed. */
    void forget() {
        byName.values().removeIf(topic -> topic.partitions().length > 0);
    }

    @Override
    public void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
