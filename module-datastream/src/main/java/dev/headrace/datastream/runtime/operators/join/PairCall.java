package dev.headrace.datastream.runtime.operators.join;

import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.process.ProcessJoinFunction;
import dev.headrace.datastream.spi.operator.Emitter;

/** The times of the pair that is being joined, and the context that shows them to the function. */
final class PairCall<L, R, OUT> {
    final ProcessJoinFunction<L, R, OUT>.Context context;
    long leftTime;
    long rightTime;

    PairCall(ProcessJoinFunction<L, R, OUT> function, Emitter<OUT> out) {
        context = function.new Context() {
            @Override
            public long getLeftTimestamp() {
                return leftTime;
            }

            @Override
            public long getRightTimestamp() {
                return rightTime;
            }

            @Override
            public long getTimestamp() {
                return Math.max(leftTime, rightTime);
            }

            @Override
            public <X> void output(OutputTag<X> tag, X value) {
                out.output(tag, value);
            }
        };
    }
}
