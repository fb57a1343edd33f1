package dev.headrace.kafka.sink;

import dev.headrace.datastream.connector.Committer;
import dev.headrace.datastream.connector.CommitterInitContext;
import dev.headrace.datastream.connector.CommittingSinkWriter;
import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.SupportsCommitter;
import dev.headrace.datastream.connector.WriterInitContext;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collection;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/** The real sink, with something done to the job around each commit of records that this run has written. */
final class Interrupted implements Sink<String>, SupportsCommitter<HeldBatch> {
    private static final long serialVersionUID = 1L;

    interface Action extends Runnable, Serializable {}

    private final KafkaSink<String> sink;
    private final Action before;
    private final Action after;
    private boolean hasPrepared;

    Interrupted(KafkaSinkBuilder<String> sink, Action before, Action after) {
        this.sink = sink.build();
        this.before = before;
        this.after = after;
    }

    @Override
    @SuppressWarnings("unchecked")
    public SinkWriter<String> createWriter(WriterInitContext context) throws IOException {
        var writer = (MessageWriter<String>) sink.createWriter(context);
        return new CommittingSinkWriter<String, HeldBatch>() {
            @Override
            public void sendCommittablesTo(CommittableOutput<HeldBatch> output) {
                writer.sendCommittablesTo(batch -> {
                    hasPrepared = true;
                    output.add(batch);
                });
            }

            @Override
            public void write(String element, Context about) throws IOException, InterruptedException {
                writer.write(element, about);
            }

            @Override
            public void flush(boolean endOfInput) throws IOException, InterruptedException {
                writer.flush(endOfInput);
            }

            @Override
            public Collection<HeldBatch> prepareCommit() throws IOException, InterruptedException {
                return writer.prepareCommit();
            }

            @Override
            public void close() throws IOException {
                writer.close();
            }
        };
    }

    @Override
    @SuppressWarnings("try")
    public Committer<HeldBatch> createCommitter(CommitterInitContext context) {
        Committer<HeldBatch> committer = sink.createCommitter(context);
        return new Committer<>() {
            @Override
            public void commit(Collection<CommitRequest<HeldBatch>> requests) throws IOException, InterruptedException {
                boolean fresh = hasPrepared && !requests.isEmpty();
                if (fresh) {
                    before.run();
                }
                committer.commit(requests);
                if (fresh) {
                    after.run();
                }
            }

            @Override
            public void close() throws Exception {
                committer.close();
            }
        };
    }

    @Override
    public SimpleVersionedSerializer<HeldBatch> getCommittableSerializer() {
        return sink.getCommittableSerializer();
    }

    /** A producer's interceptor that acts once the broker has taken a message of a transaction that is still open. */
    public static final class InTransaction implements ProducerInterceptor<byte[], byte[]> {
        static volatile Runnable action = () -> {};

        @Override
        public void onAcknowledgement(RecordMetadata metadata, Exception failure) {
            action.run();
        }

        @Override
        public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> message) {
            return message;
        }

        @Override
        public void configure(Map<String, ?> settings) {}

        @Override
        public void close() {}
    }
}
