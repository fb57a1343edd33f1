package dev.headrace.cep.operator;

import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Vitals;

/**
 * Keeps a stream of rules from holding back event time, except at the start, where the first rules get a moment to
 * arrive before events are matched.
 */
public final class TimelessOperator extends Operator<String, String> {
    private static final long HEAD_START_MILLIS = 1000;

    private boolean ended;

    public TimelessOperator(OperatorContext<String> context) {
        super(context);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void open() {
        context.mailbox().schedule(HEAD_START_MILLIS, () -> watermark(Long.MAX_VALUE));
    }

    @Override
    protected void process(String rule, long timestamp) throws Exception {
        output.collect(rule, timestamp);
    }

    @Override
    protected void processWatermark(long time) throws Exception {
        if (time == Long.MAX_VALUE && !ended) {
            ended = true;
            output.watermark(time);
        }
    }

    @Override
    protected void processIdle(boolean idle) throws Exception {}

    @Override
    public void describe(Vitals vitals) {
        vitals.makesTime = true;
        vitals.watermark = ended ? Long.MAX_VALUE : Long.MIN_VALUE;
    }
}
