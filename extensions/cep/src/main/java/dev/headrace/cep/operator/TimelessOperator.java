package dev.headrace.cep.operator;

import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.datastream.spi.operator.Vitals;
import java.lang.invoke.MethodHandles;

/**
 * Keeps a stream of rules from holding back event time, except at the start, where the first rules get a moment to
 * arrive before events are matched. A template.
 */
public final class TimelessOperator extends Operator<String, String> implements Mailbox.Mail {
    private static final long HEAD_START_MILLIS = 1000;

    private boolean ended;

    TimelessOperator(OperatorContext<String> context) {
        super(context);
    }

    public static Recipe<Operator<String, String>> recipe() {
        return Recipe.of(TimelessOperator.class);
    }

    static MethodHandles.Lookup lookup() {
        return MethodHandles.lookup();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void open() {
        context.mailbox().schedule(HEAD_START_MILLIS, this);
    }

    @Override
    public void run() {
        watermark(Long.MAX_VALUE);
    }

    @Override
    public void collect(String rule, long timestamp) {
        output.collect(rule, timestamp);
    }

    @Override
    public void watermark(long time) {
        if (time == Long.MAX_VALUE && !ended) {
            ended = true;
            output.watermark(time);
        }
    }

    @Override
    public void idle(boolean idle) {}

    @Override
    public void describe(Vitals vitals) {
        vitals.makesTime = true;
        vitals.watermark = ended ? Long.MAX_VALUE : Long.MIN_VALUE;
    }
}
