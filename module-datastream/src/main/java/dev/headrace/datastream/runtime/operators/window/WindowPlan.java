package dev.headrace.datastream.runtime.operators.window;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.runtime.operators.evaluate.EvictingEvaluator;
import dev.headrace.datastream.runtime.operators.evaluate.FunctionEvaluator;
import dev.headrace.datastream.runtime.operators.evaluate.ResultEvaluator;
import dev.headrace.datastream.runtime.operators.evaluate.WindowCall;
import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.runtime.operators.fold.FoldPlan;
import dev.headrace.datastream.runtime.operators.fold.ListFold;
import dev.headrace.datastream.runtime.operators.timer.Timers;
import dev.headrace.datastream.spi.operator.LateRecords;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.Recipe;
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
public final class WindowPlan<T, K, W extends Window> {
    private final KeySelector<T, K> keySelector;
    private final TypeInformation<K> keyType;
    private final TypeInformation<T> type;
    private final WindowAssigner<? super T, W> assigner;
    private Trigger<? super T, ? super W> trigger;
    private @Nullable Evictor<? super T, ? super W> evictor;
    private long lateness;
    private LateRecords<T> late = new LateRecords<>(null);

    public WindowPlan(
            KeySelector<T, K> keySelector,
            TypeInformation<K> keyType,
            TypeInformation<T> type,
            WindowAssigner<? super T, W> assigner) {
        this.keySelector = keySelector;
        this.keyType = keyType;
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
    public <R> Recipe<Operator<T, R>> folding(FoldPlan<T, R> fold) {
        return choose(fold, ResultEvaluator.recipe(), false);
    }

    /** Gives the fold's result to the function. */
    public <V, R> Recipe<Operator<T, R>> folding(FoldPlan<T, V> fold, WindowCall<K, W, V, R> call) {
        return choose(fold, FunctionEvaluator.recipe(keyType, call, true, merges()), call.hasWindowState());
    }

    /** Gives all the records to the function. */
    public <R> Recipe<Operator<T, R>> buffering(WindowCall<K, W, T, R> call) {
        return choose(
                ListFold.plan(
                        type, assigner instanceof AlignedWindows aligned && aligned.getSize() > aligned.getSlide()),
                FunctionEvaluator.recipe(keyType, call, false, merges()),
                call.hasWindowState());
    }

    private <V, R> Recipe<Operator<T, R>> choose(
            FoldPlan<T, V> plan, Recipe<WindowEvaluator<K, W, V>> evaluator, boolean windowState) {
        Recipe<Fold<T, ?, V>> fold = plan.recipe();
        if (evictor != null) {
            return triggered(ListFold.withTimestamps(type), EvictingEvaluator.recipe(evictor, type, fold, evaluator));
        }
        // Only the general operators keep the key current for a fold's function.
        if (plan.rich()) {
            return triggered(fold, evaluator);
        }
        boolean eventTime = assigner.isEventTime();
        boolean firesAtEnd = eventTime ? trigger instanceof EventTimeTrigger : trigger instanceof ProcessingTimeTrigger;
        long kept = eventTime ? lateness : 0;
        if (firesAtEnd
                && (kept == 0 || !windowState)
                && assigner instanceof AlignedWindows aligned
                && aligned.getStagger() == WindowStagger.ALIGNED) {
            TimeGrid grid = new TimeGrid(aligned.getSize(), aligned.getSlide(), aligned.getOffset());
            Recipe<?> layout = grid.overlaps() && plan.mergeable() && kept == 0
                    ? Recipe.of(SlicedWindows.class, keyType, grid, eventTime, fold, evaluator)
                    : Recipe.of(WholeWindows.class, keyType, type, grid, eventTime, kept, fold, evaluator);
            return Recipe.of(AlignedOperator.class, keySelector, eventTime, late, layout);
        }
        if (firesAtEnd && kept == 0 && assigner instanceof SessionWindows<?> sessions) {
            return Recipe.of(
                    SessionOperator.class,
                    keySelector,
                    keyType,
                    eventTime,
                    late,
                    sessions.getGapExtractor(),
                    fold,
                    evaluator);
        }
        if (assigner instanceof GlobalWindows && trigger instanceof GlobalWindows.EndOfStreamTrigger) {
            return Recipe.of(EndOfInputOperator.class, keySelector, keyType, fold, evaluator);
        }
        if (assigner instanceof GlobalWindows
                && !windowState
                && trigger instanceof PurgingTrigger<?, ?> purging
                && purging.getNestedTrigger() instanceof CountTrigger<?> counting) {
            return Recipe.of(CountOperator.class, keySelector, keyType, counting.getCount(), fold, evaluator);
        }
        return triggered(fold, evaluator);
    }

    @SuppressWarnings("unchecked") // Assigners and triggers only take records and windows in.
    private <V, R> Recipe<Operator<T, R>> triggered(
            Recipe<Fold<T, ?, V>> fold, Recipe<WindowEvaluator<K, W, V>> evaluator) {
        WindowRules<T, W> rules =
                new WindowRules<>((WindowAssigner<T, W>) assigner, (Trigger<T, W>) trigger, lateness, late);
        return Recipe.of(
                merges() ? MergingWindowsOperator.class : SeparateWindowsOperator.class,
                keySelector,
                keyType,
                type,
                rules,
                fold,
                evaluator,
                Timers.keyed(keyType));
    }
}
