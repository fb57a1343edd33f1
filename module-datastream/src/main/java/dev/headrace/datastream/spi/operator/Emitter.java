package dev.headrace.datastream.spi.operator;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.process.ProcessContext;
import java.lang.invoke.MethodHandles;

/** The collector that a function is given: it stamps results and side outputs with the current record's time. */
public abstract class Emitter<OUT> implements Collector<OUT>, ProcessContext {
    private final OperatorContext<OUT> context;
    long stamp;
    private long reported;

    Emitter(OperatorContext<OUT> context) {
        this.context = context;
    }

    /** A new one, whose code is the operator's own copy. */
    @SuppressWarnings("unchecked")
    public static <OUT> Emitter<OUT> of(OperatorContext<OUT> context) {
        return context.copyOf(MethodHandles.lookup(), ChainEmitter.class, context);
    }

    /** Returns itself, to be passed to the function. */
    public final Emitter<OUT> at(long timestamp) {
        stamp = timestamp;
        reported = timestamp;
        return this;
    }

    /** The function sees the timer's time, but that is no event time for its results. */
    public final Emitter<OUT> atProcessingTime(long time) {
        stamp = TimestampAssigner.NO_TIMESTAMP;
        reported = time;
        return this;
    }

    @Override
    public final Long timestamp() {
        return reported;
    }

    @Override
    public final <X> void output(OutputTag<X> tag, X value) {
        Output<X> side = context.sideOutput(requireNonNull(tag, "A side output needs a tag, not null."));
        if (side != null) {
            side.collect(value, stamp);
        }
    }
}
