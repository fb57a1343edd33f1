package dev.headrace.flink;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.Types;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;

/** Counts from its first record on, as fast as timers fire. */
final class Ticking extends KeyedProcessFunction<Long, Long, Long> {
    static final CountDownLatch MAY_OPEN = new CountDownLatch(1);
    static final Queue<Long> TICKS = new ConcurrentLinkedQueue<>();
    private static final long serialVersionUID = 1L;

    private transient ValueState<Long> count;

    @Override
    public void open(OpenContext context) throws InterruptedException {
        MAY_OPEN.await();
        count = getRuntimeContext().getState(new ValueStateDescriptor<>("count", Types.LONG));
    }

    @Override
    public void processElement(Long number, Context context, Collector<Long> out) throws Exception {
        count.update(0L);
        context.timerService().registerProcessingTimeTimer(0);
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Long> out) throws Exception {
        TICKS.add(count.value());
        count.update(count.value() + 1);
        context.timerService()
                .registerProcessingTimeTimer(context.timerService().currentProcessingTime() + 1);
    }
}
