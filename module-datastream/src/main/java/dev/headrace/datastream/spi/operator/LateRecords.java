package dev.headrace.datastream.spi.operator;

import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.spi.support.Shared;
import org.jspecify.annotations.Nullable;

/** Where an operator's late records go: to the side output if there is one and something reads it, else into the count. */
public record LateRecords<T>(@Nullable OutputTag<T> tag) implements Shared {
    public void add(OperatorContext<?> context, T value, long timestamp, long watermark) {
        Output<T> side = tag == null ? null : context.sideOutput(tag);
        if (side == null) {
            context.reportLate(timestamp, watermark);
        } else {
            side.collect(value, timestamp);
        }
    }
}
