package dev.headrace.datastream.spi.plan;

import dev.headrace.datastream.spi.operator.LateRecords;
import dev.headrace.datastream.spi.support.TimeGrid;
import dev.headrace.datastream.windowing.GlobalWindow;
import dev.headrace.datastream.windowing.SessionWindowTimeGapExtractor;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.types.TypeInformation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The windows of a keyed stream, in the cheapest form that gives their results. {@code V} is what a window holds. */
public sealed interface WindowPlan<IN, OUT> extends OperatorPlan<IN, OUT> {
    /** Tumbling or sliding windows that fire at their end, and again for records up to {@code lateness} ms late. */
    record Aligned<K, IN, V, OUT>(
            Key<IN, K> key,
            TypeInformation<IN> type,
            TimeGrid grid,
            boolean eventTime,
            long lateness,
            LateRecords<IN> late,
            FoldPlan<IN, V> fold,
            EvaluationPlan<K, TimeWindow, V, OUT> evaluation)
            implements WindowPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(key, type, grid, late, fold, evaluation);
        }

        /** Whether overlapping windows can share the aggregates of their slices. */
        public boolean sharesSlices() {
            return grid.overlaps() && fold.isMergeable() && lateness == 0;
        }
    }

    /** Sessions that fire at their end. */
    record Sessions<K, IN, V, OUT>(
            Key<IN, K> key,
            boolean eventTime,
            LateRecords<IN> late,
            SessionWindowTimeGapExtractor<?> gap,
            FoldPlan<IN, V> fold,
            EvaluationPlan<K, TimeWindow, V, OUT> evaluation)
            implements WindowPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(key, late, gap, fold, evaluation);
        }
    }

    /** A window for every {@code size} records, for functions that keep no state in the window. */
    record Counted<K, IN, V, OUT>(
            Key<IN, K> key, long size, FoldPlan<IN, V> fold, EvaluationPlan<K, GlobalWindow, V, OUT> evaluation)
            implements WindowPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(key, fold, evaluation);
        }
    }

    /** One window, which fires when the input ends. */
    record WholeInput<K, IN, V, OUT>(
            Key<IN, K> key, FoldPlan<IN, V> fold, EvaluationPlan<K, GlobalWindow, V, OUT> evaluation)
            implements WindowPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(key, fold, evaluation);
        }
    }

    /** Windows of any assigner under any trigger. */
    record Triggered<K, IN, W extends Window, V, OUT>(
            Key<IN, K> key,
            TypeInformation<IN> type,
            WindowRules<IN, W> rules,
            FoldPlan<IN, V> fold,
            EvaluationPlan<K, W, V, OUT> evaluation)
            implements WindowPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(key, type, rules, fold, evaluation);
        }
    }
}
