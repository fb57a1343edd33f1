package dev.headrace.flink.source;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.spi.host.SplitLedger;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.flink.types.PassingType;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.UUID;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.util.InstantiationUtil;

/** One of our sources as Flink's: the JobManager lists and deals its splits, and its readers emit {@link Turn}s. */
public final class TurnSource<S extends Serializable>
        implements org.apache.flink.api.connector.source.Source<Turn, Parcel, Dealings> {
    public static final TypeInformation<Turn> TYPE = new PassingType<>(Turn.class, null);
    private static final long serialVersionUID = 1L;

    private final String submission = UUID.randomUUID().toString();
    private final String name;
    private final Source<?, S> source;
    private final ExecutionConfig config;
    private final byte[] start;

    /** {@code ledger} is that of the embedded savepoint from which the job starts, or empty. */
    public TurnSource(String name, Source<?, S> source, ExecutionConfig config, List<ListPart> ledger)
            throws IOException {
        this.name = name;
        this.source = source;
        this.config = config;
        start = Dealings.FORMAT.serialize(new Dealings("", ledger, List.of()));
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.valueOf(source.getBoundedness().name());
    }

    @Override
    public SourceReader<Turn, Parcel> createReader(SourceReaderContext context) {
        return new TurnReader(context.getUserCodeClassLoader().asClassLoader());
    }

    @Override
    public SplitEnumerator<Parcel, Dealings> createEnumerator(SplitEnumeratorContext<Parcel> context) throws Exception {
        return restoreEnumerator(context, Dealings.FORMAT.deserialize(Dealings.FORMAT.getVersion(), start));
    }

    @Override
    public SplitEnumerator<Parcel, Dealings> restoreEnumerator(SplitEnumeratorContext<Parcel> context, Dealings from)
            throws Exception {
        // Each dealer ends its source, so the next needs another copy.
        Source<?, S> copy =
                InstantiationUtil.clone(source, Thread.currentThread().getContextClassLoader());
        return new SplitDealer<>(name, submission, new SplitLedger<>(copy, config), config.isBatch(), from, context);
    }

    @Override
    public SimpleVersionedSerializer<Parcel> getSplitSerializer() {
        return Parcel.FORMAT;
    }

    @Override
    public SimpleVersionedSerializer<Dealings> getEnumeratorCheckpointSerializer() {
        return Dealings.FORMAT;
    }
}
