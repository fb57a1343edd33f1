package dev.headrace.datastream.runtime.graph;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.spi.operator.LateRecords;
import dev.headrace.datastream.spi.plan.EvaluationPlan;
import dev.headrace.datastream.spi.plan.FoldPlan;
import dev.headrace.datastream.spi.plan.Key;
import dev.headrace.datastream.spi.plan.WindowCall;
import dev.headrace.datastream.spi.plan.WindowPlan;
import dev.headrace.datastream.spi.plan.WindowRules;
import dev.headrace.datastream.spi.support.TimeGrid;
import dev.headrace.datastream.windowing.AlignedWindows;
import dev.headrace.datastream.windowing.CountTrigger;
import dev.headrace.datastream.windowing.EventTimeTrigger;
import dev.headrace.datastream.windowing.Evictor;
import dev.headrace.datastream.windowing.GlobalWindows;
import dev.headrace.datastream.windowing.MergingWindowAssigner;
import dev.headrace.datastream.windowing.ProcessingTimeTrigger;
import dev.headrace.datastream.windowing.PurgingTrigger;
import dev.headrace.datastream.windowing.SessionWindows;
import dev.headrace.datastream.windowing.Trigger;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowAssigner;
import dev.headrace.datastream.windowing.WindowStagger;
import dev.headrace.types.TypeInformation;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The windows of a stream while the job is being written, and the choice of the operator that suits them. */
public final class WindowChoice<T, K, W extends Window> {
    private final Key<T, K> key;
    private final TypeInformation<T> type;
    private final WindowAssigner<? super T, W> assigner;
    private Trigger<? super T, ? super W> trigger;
    private @Nullable Evictor<? super T, ? super W> evictor;
    private long lateness;
    private LateRecords<T> late = new LateRecords<>(null);

    public WindowChoice(Key<T, K> key, TypeInformation<T> type, WindowAssigner<? super T, W> assigner) {
        this.key = key;
        this.type = type;
        this.assigner = assigner;
        trigger = assigner.getDefaultTrigger();
    }

    public void setTrigger(Trigger<? super T, ? super W> trigger) {
        if (merges() && !trigger.canMerge()) {
            throw new UnsupportedOperationException(trigger.getClass().getName() + " cannot merge, as the windows of "
                    + assigner.getClass().getSimpleName() + " do. Override canMerge and onMerge in it.");
        }
        this.trigger = requireNonNull(trigger, "trigger");
    }

    public void setEvictor(Evictor<? super T, ? super W> evictor) {
        this.evictor = requireNonNull(evictor, "evictor");
    }

    public void setLateness(Duration allowed) {
        if (allowed.isNegative()) {
            throw new IllegalArgumentException("The allowed lateness must not be negative: " + allowed + ".");
        }
        lateness = allowed.toMillis();
    }

    public void setLateOutput(OutputTag<T> tag) {
        late = new LateRecords<>(requireNonNull(tag, "tag"));
    }

    private boolean merges() {
        return assigner instanceof MergingWindowAssigner<?, ?>;
    }

    /** Emits the fold's result. */
    public <R> WindowPlan<T, R> folding(FoldPlan<T, R> fold) {
        return choose(fold, new EvaluationPlan.Result<>(), false);
    }

    /** Gives the fold's result to the function. */
    public <V, R> WindowPlan<T, R> folding(FoldPlan<T, V> fold, WindowCall<K, W, V, R> call) {
        return choose(fold, new EvaluationPlan.Call<>(key.type(), call, true, merges()), call.hasWindowState());
    }

    /** Gives all the records to the function. */
    public <R> WindowPlan<T, R> buffering(WindowCall<K, W, T, R> call) {
        boolean overlapping = assigner instanceof AlignedWindows aligned && aligned.getSize() > aligned.getSlide();
        return choose(
                new FoldPlan.Records<>(type, overlapping),
                new EvaluationPlan.Call<>(key.type(), call, false, merges()),
                call.hasWindowState());
    }

    private <V, R> WindowPlan<T, R> choose(
            FoldPlan<T, V> fold, EvaluationPlan<K, W, V, R> evaluation, boolean windowState) {
        if (evictor != null) {
            return triggered(
                    new FoldPlan.TimestampedRecords<>(type),
                    new EvaluationPlan.Evict<>(evictor, type, fold, evaluation));
        }
        // Only the general operators keep the key current for a fold's function.
        if (fold.mayUseKeyedState()) {
            return triggered(fold, evaluation);
        }
        boolean eventTime = assigner.isEventTime();
        boolean firesAtEnd = eventTime ? trigger instanceof EventTimeTrigger : trigger instanceof ProcessingTimeTrigger;
        long kept = eventTime ? lateness : 0;
        if (firesAtEnd
                && (kept == 0 || !windowState)
                && assigner instanceof AlignedWindows aligned
                && aligned.getStagger() == WindowStagger.ALIGNED) {
            TimeGrid grid = new TimeGrid(aligned.getSize(), aligned.getSlide(), aligned.getOffset());
            return new WindowPlan.Aligned<>(key, type, grid, eventTime, kept, late, fold, narrowed(evaluation));
        }
        if (firesAtEnd && kept == 0 && assigner instanceof SessionWindows<?> sessions) {
            return new WindowPlan.Sessions<>(
                    key, eventTime, late, sessions.getGapExtractor(), fold, narrowed(evaluation));
        }
        if (assigner instanceof GlobalWindows && trigger instanceof GlobalWindows.EndOfStreamTrigger) {
            return new WindowPlan.WholeInput<>(key, fold, narrowed(evaluation));
        }
        if (assigner instanceof GlobalWindows
                && !windowState
                && trigger instanceof PurgingTrigger<?, ?> purging
                && purging.getNestedTrigger() instanceof CountTrigger<?> counting) {
            return new WindowPlan.Counted<>(key, counting.getCount(), fold, narrowed(evaluation));
        }
        return triggered(fold, evaluation);
    }

    @SuppressWarnings("unchecked") // The assigner's class has shown what W is.
    private <X extends Window, V, R> EvaluationPlan<K, X, V, R> narrowed(EvaluationPlan<K, W, V, R> evaluation) {
        return (EvaluationPlan<K, X, V, R>) evaluation;
    }

    @SuppressWarnings("unchecked") // Assigners and triggers only take records and windows in.
    private <V, R> WindowPlan<T, R> triggered(FoldPlan<T, V> fold, EvaluationPlan<K, W, V, R> evaluation) {
        WindowRules<T, W> rules =
                new WindowRules<>((WindowAssigner<T, W>) assigner, (Trigger<T, W>) trigger, lateness, late);
        return new WindowPlan.Triggered<>(key, type, rules, fold, evaluation);
    }
}
