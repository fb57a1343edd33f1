package dev.headrace.kafka.sink;

import dev.headrace.datastream.connector.Committer;
import dev.headrace.datastream.connector.CommitterInitContext;
import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.SupportsCommitter;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Writes to Kafka topics.
 *
 * <p>For exactly-once, a subtask holds its messages until they are in a completed checkpoint. It then writes them in one
 * transaction together with a marker, from which a restore learns whether they went through.
 */
public final class KafkaSink<T> implements Sink<T>, SupportsCommitter<HeldBatch> {
    private static final long serialVersionUID = 1L;

    private final Clients clients;
    private final KafkaRecordSerializationSchema<T> schema;
    private final @Nullable DeliveryGuarantee guarantee;
    private final String idPrefix;
    private final long maxHeldBytes;
    private final MissingMarkerPolicy missingMarker;

    // The writer of this subtask's copy owns it, and the committer borrows it.
    private transient @Nullable Ledger own;

    KafkaSink(
            Clients clients,
            KafkaRecordSerializationSchema<T> schema,
            @Nullable DeliveryGuarantee guarantee,
            String idPrefix,
            long maxHeldBytes,
            MissingMarkerPolicy missingMarker) {
        this.clients = clients;
        this.schema = schema;
        this.guarantee = guarantee;
        this.idPrefix = idPrefix;
        this.maxHeldBytes = maxHeldBytes;
        this.missingMarker = missingMarker;
    }

    public static <T> KafkaSinkBuilder<T> builder() {
        return new KafkaSinkBuilder<>();
    }

    @Override
    public SinkWriter<T> createWriter(WriterInitContext context) throws IOException {
        boolean exactlyOnce =
                guarantee == null ? context.isCheckpointingEnabled() : guarantee == DeliveryGuarantee.EXACTLY_ONCE;
        Delivery delivery;
        if (exactlyOnce) {
            // A new id for each writer: no other sink, job, attempt or parallelism can clash with it.
            own = Ledger.start(clients, idPrefix + "-" + UUID.randomUUID());
            delivery = new HeldDelivery(own, context, maxHeldBytes, clients);
        } else {
            delivery = new DirectDelivery(clients, guarantee != DeliveryGuarantee.NONE);
        }
        return MessageWriter.open(schema, delivery, clients, context.getTaskInfo());
    }

    @Override
    public Committer<HeldBatch> createCommitter(CommitterInitContext context) {
        return new Committer<>() {
            @Override
            public void commit(Collection<CommitRequest<HeldBatch>> requests) throws IOException {
                Map<String, List<HeldBatch>> byWriter = new LinkedHashMap<>();
                for (CommitRequest<HeldBatch> request : requests) {
                    HeldBatch batch = request.getCommittable();
                    byWriter.computeIfAbsent(batch.writerId, any -> new ArrayList<>())
                            .add(batch);
                }
                for (Map.Entry<String, List<HeldBatch>> entry : byWriter.entrySet()) {
                    commitFor(entry.getKey(), entry.getValue());
                }
            }

            @Override
            public void close() {}
        };
    }

    private void commitFor(String writerId, List<HeldBatch> batches) throws IOException {
        if (own != null && own.writerId().equals(writerId)) {
            own.commit(batches);
        } else {
            try (Ledger earlier = Ledger.takeOver(clients, writerId, missingMarker)) {
                earlier.commit(batches);
            }
        }
    }

    @Override
    public SimpleVersionedSerializer<HeldBatch> getCommittableSerializer() {
        return HeldBatch.SERIALIZER;
    }
}
