package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.runtime.operators.Operator;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import dev.headrace.network.RecordWriter;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;

/** Writes a subtask's records to a {@link ResultExchange}. */
final class CollectOperator<T> extends Operator<T, Void> {
    private final TypeSerializer<T> serializer;
    private final RecordWriter writer;

    CollectOperator(OperatorContext<Void> context, ResultExchange<T> exchange) {
        super(context);
        serializer = context.serializer(exchange.type());
        writer = exchange.writer(context.taskInfo().getIndexOfThisSubtask());
    }

    @Override
    public void collect(T value, long timestamp) {
        try {
            writer.emit(value, serializer, 0);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void flush() throws IOException {
        writer.flush();
    }

    @Override
    public void finish() throws IOException {
        writer.finish();
    }

    @Override
    public void close() {
        writer.close();
    }
}
