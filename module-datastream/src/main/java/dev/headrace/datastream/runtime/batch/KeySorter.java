package dev.headrace.datastream.runtime.batch;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.runtime.chain.OperatorChain;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.core.TaskInput;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.memory.sort.BinarySorter;
import dev.headrace.memory.sort.KeyPrefix;
import dev.headrace.memory.sort.SortedRecords;
import dev.headrace.network.Frame;
import dev.headrace.network.SpanningRecordDeserializer;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a chain's keyed input, and then feeds it one key at a time, each key's records by timestamp and then in order
 * of arrival.
 *
 * <p>It sorts by {@code Router.keyPrefixOf} and never compares keys. Keys that share a prefix are fed together, as one.
 * That is still right, since the operator keeps each one's state apart as it does in a stream.
 *
 * <p><b>Thread:</b> the task's.
 */
public final class KeySorter implements TaskInput, AutoCloseable {
    private final BinarySorter sorter;
    private final OperatorChain chain;
    private final Mailbox mailbox;
    private final Feeder[] feeders;
    private @Nullable SortedRecords sorted;
    private boolean inKey;
    private long currentPrefix;

    /** Takes over the sorter. {@code inputs} are all the edges that lead to the chain. */
    public KeySorter(
            BinarySorter sorter,
            OperatorChain chain,
            List<StreamEdge> inputs,
            ExecutionConfig config,
            Mailbox mailbox,
            Specializer specializer) {
        this.sorter = sorter;
        this.chain = chain;
        this.mailbox = mailbox;
        feeders = new Feeder[inputs.size()];
        for (int i = 0; i < feeders.length; i++) {
            StreamEdge edge = inputs.get(i);
            feeders[i] = specializer
                    .<Feeder>copyOf(EdgeFeeder.class)
                    .create(config.serializerFor(edge.type()), chain.inputFor(edge));
        }
    }

    /** Takes all that has arrived on a channel whose records have a {@link SortHeader}. */
    public int gather(SpanningRecordDeserializer frames) throws IOException {
        int records = 0;
        for (int kind = frames.nextFrame(); kind != Frame.NONE; kind = frames.nextFrame()) {
            // The prefix of "no timestamp" is zero, which the sorter does not store.
            long time = kind == Frame.TIMESTAMPED_RECORD ? frames.readTimestamp() : TimestampAssigner.NO_TIMESTAMP;
            long prefix = frames.readLong();
            int length = frames.available();
            sorter.add(prefix, KeyPrefix.of(time), frames.array(), frames.take(length), length);
            records++;
        }
        return records;
    }

    /** May be called once everything has been gathered. */
    @Override
    public Status emitNext() throws IOException {
        if (sorted == null) {
            sorted = sorter.sort();
        }
        SortedRecords records = sorted;
        do {
            if (!records.next()) {
                return end();
            }
            feed(records);
        } while (!mailbox.hasMail());
        return Status.MORE;
    }

    @OutOfLine
    private void feed(SortedRecords records) throws IOException {
        if (inKey && records.prefix() != currentPrefix) {
            chain.endKey();
        }
        inKey = true;
        currentPrefix = records.prefix();
        DataInputView record = records.record();
        feeders[feeders.length == 1 ? 0 : record.readVarInt()].feed(record, KeyPrefix.of(records.secondPrefix()));
    }

    private Status end() {
        if (inKey) {
            chain.endKey();
        }
        close();
        chain.head().watermark(Long.MAX_VALUE);
        return Status.ENDED;
    }

    @Override
    public void close() {
        sorted = null;
        sorter.close();
    }
}
