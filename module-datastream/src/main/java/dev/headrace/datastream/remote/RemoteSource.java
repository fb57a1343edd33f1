package dev.headrace.datastream.remote;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SourceReaderContext;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.network.remote.ConnectionManager;
import dev.headrace.network.remote.Endpoint;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Subscribes to the stream of a {@link RemoteSink}. Records keep their timestamps, and event time follows the
 * publisher's, so {@code WatermarkStrategy.noWatermarks()} is the strategy to read it with.
 *
 * <p>The stream ends only when the publisher has finished it. A publisher that fails or is lost fails this job. So does
 * a type that the publisher's cannot be migrated to, before any record is taken.
 */
public final class RemoteSource<T> implements Source<T, Integer> {
    private static final long serialVersionUID = 1L;

    private final Endpoint endpoint;
    private final String name;
    private final TypeInformation<T> type;
    private final int readers;
    private transient @Nullable SourceReaderContext context;

    public RemoteSource(Endpoint endpoint, String name, TypeInformation<T> type) {
        this(endpoint, name, type, 1);
    }

    public RemoteSource(Endpoint endpoint, String name, Class<T> type) {
        this(endpoint, name, TypeInformation.of(type));
    }

    private RemoteSource(Endpoint endpoint, String name, TypeInformation<T> type, int readers) {
        this.endpoint = endpoint;
        this.name = name;
        this.type = type;
        this.readers = readers;
    }

    /**
     * Deals the publisher's channels to this many splits, which may be at most the sink's parallelism. By default one
     * subtask reads them all, since the job starts before that parallelism is known.
     */
    public RemoteSource<T> withReaders(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("A source needs at least one reader, not " + count + ".");
        }
        return new RemoteSource<>(endpoint, name, type, count);
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return type;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public List<Integer> listSplits(int parallelism) {
        return IntStream.range(0, readers).boxed().toList();
    }

    @Override
    public void setUp(SourceReaderContext readerContext) {
        context = readerContext;
    }

    @Override
    public SplitReader<T> open(Integer split) throws IOException {
        TypeSerializer<T> serializer = requireNonNull(context).createSerializer(type);
        ConnectionManager connections = SharedNetwork.acquire();
        try {
            return new RemoteReader<>(
                    connections.request(endpoint, name), "\"" + name + "\" at " + endpoint, serializer, split, readers);
        } catch (IOException | RuntimeException e) {
            SharedNetwork.release();
            throw e;
        }
    }
}
