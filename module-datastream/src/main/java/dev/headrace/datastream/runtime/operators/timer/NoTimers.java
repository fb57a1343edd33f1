package dev.headrace.datastream.runtime.operators.timer;

import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Timers;
import dev.headrace.datastream.state.StoredType;
import org.jspecify.annotations.Nullable;

/** The clocks of an operator without keys. */
public final class NoTimers extends Timers {
    public NoTimers(OperatorContext<?> context) {
        super(context);
    }

    @Override
    public void start(Target target, @Nullable StoredType<?> scopeType) {}

    @Override
    public void register(boolean eventTime, long time, Object scope) {
        throw refusal();
    }

    @Override
    public void delete(boolean eventTime, long time, Object scope) {
        throw refusal();
    }

    @Override
    public void fire(boolean eventTime, long upTo) {}

    private static UnsupportedOperationException refusal() {
        return new UnsupportedOperationException(
                "Timers belong to keys, but the operator's input has none. Call keyBy(...) directly before process(...).");
    }
}
