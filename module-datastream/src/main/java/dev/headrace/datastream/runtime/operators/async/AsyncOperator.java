package dev.headrace.datastream.runtime.operators.async;

import dev.headrace.datastream.async.AsyncFunction;
import dev.headrace.datastream.runtime.core.Mailbox;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.operators.Operator;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** Applies an {@link AsyncFunction}. While it waits for room, the operators after it keep running. */
public final class AsyncOperator<IN, OUT> extends Operator<IN, OUT> {
    private final Mailbox mailbox;
    private final ResultQueue<OUT> results;
    private final Requests<IN, OUT> requests;
    private final @Nullable TypeSerializer<IN> copier;

    AsyncOperator(
            OperatorContext<OUT> context,
            AsyncFunction<IN, OUT> function,
            AsyncSettings<OUT> settings,
            TypeInformation<IN> inputType) {
        super(context);
        // A request outlives the call, and with object reuse the operator before this one may refill its record.
        copier = context.config().isObjectReuseEnabled() ? context.serializer(inputType) : null;
        mailbox = context.mailbox();
        results = new ResultQueue<>(settings.ordered(), settings.capacity(), output);
        requests = new Requests<>(context, context.manage(function), settings, results);
    }

    public static <IN, OUT> Recipe<Operator<IN, OUT>> recipe(
            AsyncFunction<IN, OUT> function, AsyncSettings<OUT> settings, TypeInformation<IN> inputType) {
        return Recipe.of(AsyncOperator.class, function, settings, inputType);
    }

    @Override
    public void collect(IN value, long timestamp) {
        awaitRoom();
        try {
            requests.start(copier == null ? value : copier.copy(value), timestamp);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void watermark(long time) {
        awaitRoom();
        results.addWatermark(time);
    }

    /** In its turn too: once this stream is idle, time may pass the results that are still out. */
    @Override
    public void idle(boolean idle) {
        awaitRoom();
        results.addIdleness(idle);
    }

    private void awaitRoom() {
        try {
            while (results.isFull()) {
                mailbox.runNextMail();
            }
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void finish() throws Exception {
        while (!results.isEmpty()) {
            mailbox.runNextMail();
        }
    }
}
