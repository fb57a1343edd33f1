package dev.headrace.datastream.spi.plan;

import dev.headrace.datastream.windowing.Evictor;
import dev.headrace.datastream.windowing.TimestampedValue;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.types.TypeInformation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How what a window holds, of type {@code V}, becomes results. */
public sealed interface EvaluationPlan<K, W extends Window, V, OUT> extends PlanPart {
    /** Emits it as it is. */
    record Result<K, W extends Window, V>() implements EvaluationPlan<K, W, V, V> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList();
        }
    }

    /** Gives it to a function: as its only input if it is {@code folded}, and else as the window's records. */
    record Call<K, W extends Window, V, OUT>(
            TypeInformation<K> keyType, WindowCall<K, W, ?, OUT> call, boolean folded, boolean merging)
            implements EvaluationPlan<K, W, V, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(keyType, call);
        }
    }

    /** Lets an evictor thin out the records, and folds the rest. */
    record Evict<K, W extends Window, T, V, OUT>(
            Evictor<? super T, ? super W> evictor,
            TypeInformation<T> type,
            FoldPlan<T, V> fold,
            EvaluationPlan<K, W, V, OUT> next)
            implements EvaluationPlan<K, W, List<TimestampedValue<T>>, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(evictor, type, fold, next);
        }
    }
}
