package dev.headrace.flink.plan;

import dev.headrace.datastream.runtime.embedded.ResultExchange;
import dev.headrace.datastream.runtime.operators.source.SourceOperator;
import dev.headrace.flink.connectors.NativeSink;
import dev.headrace.flink.connectors.NativeSource;
import java.util.List;

/** What becomes of an operator on Flink. */
public enum Role {
    OPERATOR,
    SOURCE,
    NATIVE_SOURCE,
    NATIVE_SINK,
    /** Its records go to the client. */
    COLLECT;

    static Role of(Class<?> template, List<Object> arguments) {
        Object first = arguments.isEmpty() ? null : arguments.get(0);
        if (first instanceof NativeSource<?>) {
            return NATIVE_SOURCE;
        }
        if (first instanceof NativeSink<?>) {
            return NATIVE_SINK;
        }
        if (first instanceof ResultExchange<?>) {
            return COLLECT;
        }
        return template == SourceOperator.class ? SOURCE : OPERATOR;
    }

    /** Whether our own operator runs in a TaskManager, rather than something in its place. */
    public boolean isHosted() {
        return this == OPERATOR || this == SOURCE;
    }
}
