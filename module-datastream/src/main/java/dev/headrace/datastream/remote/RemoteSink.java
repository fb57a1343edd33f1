package dev.headrace.datastream.remote;

import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.network.remote.Endpoint;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.TypeSerializerSnapshot;
import java.io.IOException;

/**
 * Publishes a stream, with its timestamps and watermarks, to one {@link RemoteSource}. Each subtask is a channel.
 *
 * <p>Until the subscriber comes, and whenever it is slow, the job is held back. The job finishes only once the
 * subscriber has read every record, and fails if that can no longer happen.
 */
public final class RemoteSink<T> implements Sink<T> {
    private static final long serialVersionUID = 1L;

    private final Endpoint endpoint;
    private final String name;
    private final TypeInformation<T> type;

    /** Sinks in one JVM may share an endpoint under different names. */
    public RemoteSink(Endpoint endpoint, String name, TypeInformation<T> type) {
        if (endpoint.port() == 0) {
            throw new IllegalArgumentException("\"" + name + "\" needs a port that its subscriber can know, not 0.");
        }
        this.endpoint = endpoint;
        this.name = name;
        this.type = type;
    }

    public RemoteSink(Endpoint endpoint, String name, Class<T> type) {
        this(endpoint, name, TypeInformation.of(type));
    }

    @Override
    public SinkWriter<T> createWriter(WriterInitContext context) throws IOException {
        TypeSerializer<T> serializer = context.createSerializer(type);
        DataOutputSerializer snapshot = new DataOutputSerializer(256);
        TypeSerializerSnapshot.writeVersionedSnapshot(snapshot, serializer.snapshotConfiguration());
        return new RemoteWriter<>(
                PublishedStream.join(endpoint, name, snapshot.getCopyOfBuffer(), context), serializer, context);
    }
}
