package dev.headrace.flink.task;

import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.spi.operator.Output;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * Tells Flink the time of a chain's exchanges, for its metrics and its web page. Our operators go by the watermarks
 * among the records, which differ between exchanges and cost no flush.
 */
final class ShownTime {
    private final List<Latest> exchanges = new ArrayList<>();
    private long shown = Long.MIN_VALUE;
    private boolean shownIdle;

    Output<Object> watch(Output<Object> exchange, Specializer specializer) {
        Latest latest = new Latest();
        exchanges.add(latest);
        return specializer.<Output<Object>>copyOf(WatchedOutput.class).create(exchange, latest);
    }

    void show(org.apache.flink.streaming.api.operators.Output<?> output) {
        if (exchanges.isEmpty()) {
            return;
        }
        long slowest = Long.MAX_VALUE;
        boolean idle = true;
        for (Latest latest : exchanges) {
            slowest = Math.min(slowest, latest.time);
            idle &= latest.idle;
        }
        if (idle != shownIdle) {
            shownIdle = idle;
            output.emitWatermarkStatus(idle ? WatermarkStatus.IDLE : WatermarkStatus.ACTIVE);
        }
        if (slowest > shown && !idle) {
            shown = slowest;
            output.emitWatermark(new Watermark(slowest));
        }
    }

    static final class Latest {
        long time = Long.MIN_VALUE;
        boolean idle;
    }
}
