package dev.headrace.compatibility.random;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.compatibility.random.Stage.Place;
import dev.headrace.datastream.connector.Committer;
import dev.headrace.datastream.connector.CommitterInitContext;
import dev.headrace.datastream.connector.CommittingSinkWriter;
import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.SupportsCommitter;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.datastream.functions.SharedHandle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/** Commits a line for each event to the stage. A committable is an id of its own, followed by its lines. */
record Results(SharedHandle<Stage> stage, String stream, boolean withTime)
        implements Sink<Event>, SupportsCommitter<List<String>> {
    @Override
    public SinkWriter<Event> createWriter(WriterInitContext context) {
        return new CommittingSinkWriter<Event, List<String>>() {
            private List<String> lines = new ArrayList<>();

            @Override
            public void write(Event event, Context about) {
                lines.add(stream + ": " + event + (withTime ? " at " + about.timestamp() : ""));
            }

            @Override
            public void flush(boolean endOfInput) {}

            @Override
            public Collection<List<String>> prepareCommit() {
                stage.get().pass(Place.PREPARE);
                if (lines.isEmpty()) {
                    return List.of();
                }
                List<String> staged = lines;
                lines = new ArrayList<>();
                staged.add(0, UUID.randomUUID().toString());
                return List.of(staged);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public Committer<List<String>> createCommitter(CommitterInitContext context) {
        return new Committer<>() {
            @Override
            public void commit(Collection<CommitRequest<List<String>>> requests) {
                for (CommitRequest<List<String>> request : requests) {
                    List<String> staged = request.getCommittable();
                    stage.get().pass(Place.BEFORE_COMMIT);
                    stage.get().committed.putIfAbsent(staged.get(0), staged.subList(1, staged.size()));
                    stage.get().pass(Place.AFTER_COMMIT);
                }
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public SimpleVersionedSerializer<List<String>> getCommittableSerializer() {
        return new SimpleVersionedSerializer<>() {
            @Override
            public int getVersion() {
                return 1;
            }

            @Override
            public byte[] serialize(List<String> staged) {
                return String.join("\n", staged).getBytes(UTF_8);
            }

            @Override
            public List<String> deserialize(int version, byte[] bytes) {
                return new String(bytes, UTF_8).lines().toList();
            }
        };
    }
}
