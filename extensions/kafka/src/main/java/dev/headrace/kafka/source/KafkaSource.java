package dev.headrace.kafka.source;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SourceReaderContext;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.kafka.client.Clients;
import dev.headrace.kafka.client.Plugins;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads Kafka topics. Each partition is a split with watermarks of its own, and each subtask has one consumer. */
public final class KafkaSource<T> implements Source<T, PartitionSplit> {
    static final String CLIENT_ID_PREFIX = "client.id.prefix";

    private static final long serialVersionUID = 1L;

    private final SplitPlan plan;
    private final Boundedness boundedness;
    private final KafkaRecordDeserializationSchema<T> schema;
    private final long discoveryMillis;
    private final boolean commitsOffsets;
    private final OutOfRange outOfRange;

    private transient @Nullable Subtask<T> subtask;

    private record Subtask<T>(Fetcher fetcher, TypeSerializer<T> serializer, List<PartitionReader<T>> readers) {}

    KafkaSource(SplitPlan plan, Boundedness boundedness, KafkaRecordDeserializationSchema<T> schema) {
        this.plan = plan;
        this.boundedness = boundedness;
        this.schema = schema;
        Clients clients = plan.clients();
        discoveryMillis = plan.stop() == null ? clients.getLong("partition.discovery.interval.ms", 60_000) : 0;
        commitsOffsets = clients.get("group.id") != null
                && !"false".equalsIgnoreCase(clients.get("commit.offsets.on.checkpoint"));
        outOfRange = OutOfRange.of(clients.get("auto.offset.reset"));
    }

    public static <T> KafkaSourceBuilder<T> builder() {
        return new KafkaSourceBuilder<>();
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return schema.getProducedType();
    }

    @Override
    public Boundedness getBoundedness() {
        return boundedness;
    }

    @Override
    public boolean readsSplitsInTurn() {
        return false;
    }

    @Override
    public List<PartitionSplit> listSplits(int parallelism) throws IOException {
        List<PartitionSplit> splits = plan.splits();
        if (splits.isEmpty()) {
            if (discoveryInterval() == null) {
                throw new BadInputException("There is nothing to read: none of " + plan.subscription() + " exists.");
            }
            Clients.warn("None of " + plan.subscription() + " exists yet. The source waits for one.");
        }
        return splits;
    }

    /** With the topic's id, so that a topic which comes back after it was deleted is a new one. */
    @Override
    public String splitId(PartitionSplit split) {
        return split + " " + split.topicId();
    }

    /** A source with stop offsets knows that it has lost messages, and one that names its topics needs them. */
    private boolean topicsMayGo() {
        return plan.subscription() instanceof PartitionChoice.Matching && plan.stop() == null;
    }

    @Override
    public @Nullable Duration discoveryInterval() {
        return discoveryMillis > 0 ? Duration.ofMillis(discoveryMillis) : null;
    }

    @Override
    public List<PartitionSplit> discoverSplits(int parallelism) throws IOException {
        try {
            return plan.forNewPartitions().splits();
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            Clients.warn("The search for new partitions failed, and will be repeated. " + e.getMessage());
            return List.of();
        }
    }

    @Override
    public void checkSameInput(List<PartitionSplit> listed, int parallelism) throws IOException {
        Set<TopicPartition> added = plan.partitionsBeyond(listed, topicsMayGo() && discoveryInterval() != null);
        if (!added.isEmpty() && discoveryInterval() == null) {
            Clients.warn("The restored source does not read " + added + ", since its checkpoint lacks them and it "
                    + (plan.stop() == null ? "has partition.discovery.interval.ms turned off." : "has stop offsets."));
        }
    }

    @Override
    public void setUp(SourceReaderContext context) throws Exception {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        schema.open(() -> loader);
        Clients clients = plan.clients();
        String prefix = clients.get(CLIENT_ID_PREFIX);
        if (prefix != null) {
            clients = clients.with("client.id", prefix + "-" + context.getIndexOfSubtask());
        }
        subtask = new Subtask<>(
                new Fetcher(
                        clients,
                        boundedness == Boundedness.BOUNDED,
                        topicsMayGo(),
                        outOfRange,
                        (thread, thrown) -> context.fail(thrown)),
                context.createSerializer(getProducedType()),
                new ArrayList<>());
    }

    @Override
    public SplitReader<T> open(PartitionSplit split) {
        Subtask<T> own = requireNonNull(subtask, "setUp comes first");
        PartitionReader<T> reader = new PartitionReader<>(
                own.fetcher().follow(split), schema, own.serializer(), Fetcher.patienceMillis(plan.clients()));
        own.readers().add(reader);
        return reader;
    }

    @Override
    public void onCheckpointComplete(long checkpointId, List<PartitionSplit> remainders) {
        if (commitsOffsets && subtask != null) {
            // A split that the checkpoint lacks had ended before it. For any other, its remainder comes later and wins.
            List<PartitionSplit> positions = new ArrayList<>();
            subtask.readers().stream()
                    .filter(PartitionReader::hasEnded)
                    .forEach(ended -> positions.add(ended.remainder()));
            positions.addAll(remainders);
            subtask.fetcher().commit(positions);
        }
    }

    @Override
    public void tearDown() throws IOException {
        if (subtask != null) {
            subtask.fetcher().close();
        }
        Plugins.close(schema);
    }
}
