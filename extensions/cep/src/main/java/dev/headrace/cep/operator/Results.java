package dev.headrace.cep.operator;

import dev.headrace.cep.functions.PatternProcessFunction;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.Mailbox;

/** The way out for a match's results, which stamps them with its time. */
public final class Results<OUT> implements PatternProcessFunction.Context {
    private final Emitter<OUT> out;
    private final Mailbox clock;
    private final boolean eventTime;
    private long time;

    Results(Emitter<OUT> out, Mailbox clock, boolean eventTime) {
        this.out = out;
        this.clock = clock;
        this.eventTime = eventTime;
    }

    public Collector<OUT> at(long matchTime) {
        time = matchTime;
        return eventTime ? out.at(matchTime) : out.atProcessingTime(matchTime);
    }

    @Override
    public long timestamp() {
        return time;
    }

    @Override
    public long currentProcessingTime() {
        return clock.now();
    }

    @Override
    public <X> void output(OutputTag<X> tag, X value) {
        out.output(tag, value);
    }
}
