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
 * <p>For exactly-once, a subtask holds its messages until they are in a completed checkpoint. It then writes them in
 * transactions, each with a marker from which a restore learns how far they have got.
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
    // For the restored batches that are being committed, which may come in several calls.
    private transient @Nullable Ledger earlier;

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
        closeEarlier();
        boolean exactlyOnce =
                guarantee == null ? context.isCheckpointingEnabled() : guarantee == DeliveryGuarantee.EXACTLY_ONCE;
        Delivery delivery;
        if (exactlyOnce) {
            // A new id for each writer: no other sink, job, attempt or parallelism can clash with it.
            own = new Ledger(clients, idPrefix + "-" + UUID.randomUUID(), context);
            delivery = new HeldDelivery(own, context, maxHeldBytes);
        } else {
            delivery = new DirectDelivery(clients, context, guarantee != DeliveryGuarantee.NONE);
        }
        return MessageWriter.open(schema, delivery, context);
    }

    @Override
    public Committer<HeldBatch> createCommitter(CommitterInitContext context) {
        return new Committer<>() {
            @Override
            public void commit(Collection<CommitRequest<HeldBatch>> requests) throws IOException, InterruptedException {
                Map<String, List<HeldBatch>> byWriter = new LinkedHashMap<>();
                for (CommitRequest<HeldBatch> request : requests) {
                    HeldBatch batch = request.getCommittable();
                    byWriter.computeIfAbsent(batch.writerId, any -> new ArrayList<>())
                            .add(batch);
                }
                for (Map.Entry<String, List<HeldBatch>> entry : byWriter.entrySet()) {
                    ledgerOf(entry.getKey(), context).commit(entry.getValue());
                }
            }

            @Override
            public void close() {
                closeEarlier();
            }
        };
    }

    private Ledger ledgerOf(String writerId, CommitterInitContext context) {
        if (own != null && own.writerId().equals(writerId)) {
            return own;
        }
        if (earlier == null || !earlier.writerId().equals(writerId)) {
            closeEarlier();
            earlier = Ledger.takeOver(clients, writerId, context, missingMarker);
        }
        return earlier;
    }

    private void closeEarlier() {
        if (earlier != null) {
            earlier.close();
            earlier = null;
        }
    }

    @Override
    public SimpleVersionedSerializer<HeldBatch> getCommittableSerializer() {
        return HeldBatch.SERIALIZER;
    }
}
