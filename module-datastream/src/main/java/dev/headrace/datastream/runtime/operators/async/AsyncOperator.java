package dev.headrace.datastream.runtime.operators.async;

import dev.headrace.datastream.async.AsyncFunction;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.runtime.operators.StoredList;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.plan.AsyncSettings;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies an {@link AsyncFunction}. While it waits for room, the operators after it keep running. */
public class AsyncOperator<IN, OUT> extends Operator<IN, OUT> {
    private static final String UNANSWERED = "requests";

    private final BuiltInContext<OUT> lists;
    private final Mailbox mailbox;
    private final TypeInformation<IN> inputType;
    private final ResultQueue<IN, OUT> results;
    private final Requests<IN, OUT> requests;
    private final @Nullable TypeSerializer<IN> copier;

    AsyncOperator(
            BuiltInContext<OUT> context,
            AsyncFunction<IN, OUT> function,
            AsyncSettings<OUT> settings,
            TypeInformation<IN> inputType) {
        super(context);
        lists = context;
        this.inputType = inputType;
        // A request outlives the call, and with object reuse the operator before this one may refill its record.
        copier = context.config().isObjectReuseEnabled() ? context.serializer(inputType) : null;
        mailbox = context.mailbox();
        results = new ResultQueue<>(settings.ordered(), settings.capacity(), output);
        requests = new Requests<>(context, context.manage(function), settings, results);
    }

    /** Makes again the requests whose results had not left at the checkpoint. */
    @Override
    public void open() throws Exception {
        List<ListPart> restored = lists.restoredLists(UNANSWERED);
        if (!restored.isEmpty()) {
            for (StoredList.Entry<IN> request : unanswered().read(restored)) {
                process(request.value(), request.number());
            }
        }
    }

    @Override
    public void prepareSnapshot(SnapshotRequest request) throws IOException {
        lists.store(unanswered().write(results.unanswered()));
    }

    private StoredList<IN> unanswered() {
        return new StoredList<>(UNANSWERED, inputType, context.config());
    }

    @Override
    protected void process(IN value, long timestamp) throws Exception {
        awaitRoom();
        requests.start(copier == null ? value : copier.copy(value), timestamp);
    }

    @Override
    protected void processWatermark(long time) throws Exception {
        awaitRoom();
        results.addWatermark(time);
    }

    /** In its turn too: once this stream is idle, time may pass the results that are still out. */
    @Override
    protected void processIdle(boolean idle) throws Exception {
        awaitRoom();
        results.addIdleness(idle);
    }

    private void awaitRoom() throws Exception {
        while (results.isFull()) {
            mailbox.runNextMail();
        }
    }

    @Override
    public void finish() throws Exception {
        while (!results.isEmpty()) {
            mailbox.runNextMail();
        }
    }
}
