package dev.headrace.datastream.runtime.operators.time;

import dev.headrace.datastream.eventtime.RelativeClock;
import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.eventtime.TimestampAssignerSupplier;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.runtime.core.WatermarkValve;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.spi.operator.KeptTime;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.Vitals;
import dev.headrace.datastream.spi.support.Log;
import dev.headrace.datastream.spi.support.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;

/** An operator that applies a {@link WatermarkStrategy}. It asks for periodic watermarks, and warns when they stall. */
public abstract class EventTimeOperator<IN, T> extends Operator<IN, T> implements TimestampAssignerSupplier.Context {
    private static final int NAMED_STALLS = 5;

    private final WatermarkStrategy<T> strategy;
    // Other threads read it.
    private final Collection<TimeTrack<T>> tracks = new ConcurrentLinkedQueue<>();
    protected final BuiltInContext<T> builtIn;
    protected final TimestampAssigner<T> assigner;
    private boolean jumpReported;

    protected EventTimeOperator(BuiltInContext<T> context, WatermarkStrategy<T> strategy) {
        super(context);
        builtIn = context;
        // In batch mode no record is late, because event time stands still until the input ends.
        this.strategy = context.config().isBatch() ? WatermarkStrategy.noWatermarks() : strategy;
        assigner = strategy.createTimestampAssigner(this);
    }

    /** A warning calls it by its kind, such as "split", and its subject. */
    protected final TimeTrack<T> startTrack(
            String kind, Object subject, RelativeClock clock, WatermarkOutput watermarks) {
        TimeTrack<T> track = new TimeTrack<>(kind, subject, strategy, clock, watermarks);
        tracks.add(track);
        return track;
    }

    /** The one track of a subtask that has no splits. */
    protected final TimeTrack<T> startSubtaskTrack() {
        int subtask = context.taskInfo().getIndexOfThisSubtask() + 1;
        return startTrack("subtask", subtask, context.mailbox()::nanos, new WatermarkValve(1, output).input(0));
    }

    /**
     * Has that track's watermark put into snapshots, and returns the restored one, so that a subtask which is quiet after a
     * restart holds back no window that it had passed. At another parallelism only the slowest subtask's time is certain,
     * and behind other sources, which may replay from the start, none is.
     */
    protected final long keepWatermark(TimeTrack<T> track) {
        TaskInfo task = context.taskInfo();
        String slowest = "watermark after " + builtIn.upstreamSources();
        String own = slowest + " in " + task.getIndexOfThisSubtask() + "/" + task.getNumberOfParallelSubtasks();
        return Math.max(
                KeptTime.keep(context, own, track::current).lowest(),
                KeptTime.keep(context, slowest, track::current).lowest());
    }

    protected final void endTrack(TimeTrack<T> track) {
        reportJump(track);
        tracks.remove(track);
        track.emitWatermark(Watermark.MAX_WATERMARK);
    }

    @Override
    public void open() throws Exception {
        scheduleTick();
    }

    @Override
    public void describe(Vitals vitals) {
        vitals.makesTime = true;
        for (TimeTrack<T> track : tracks) {
            vitals.tracks.add(track.describe());
        }
    }

    /** A host may call this too, if it does not want to wait for the interval. */
    public final void emitPeriodicWatermarks() {
        try {
            for (TimeTrack<T> track : tracks) {
                track.generator().onPeriodicEmit(track);
                reportJump(track);
            }
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    /** For a host that sets event time itself: as if each generator had emitted this watermark. */
    public final void advanceTo(long time) {
        for (TimeTrack<T> track : tracks) {
            track.emitWatermark(new Watermark(time));
        }
    }

    private void reportJump(TimeTrack<T> track) {
        if (!jumpReported && track.current() != Long.MAX_VALUE && Times.isFarAhead(track.current())) {
            jumpReported = true;
            Log.warn(
                    ("Event time has jumped to %s, over a day past the clock, in %s of \"%s\". Records with earlier timestamps are late from now on. "
                                    + "If a timestamp was wrong, filter such records out and start the job again: this watermark is not restored.")
                            .formatted(
                                    Instant.ofEpochMilli(track.current()),
                                    track,
                                    context.taskInfo().getTaskName()));
        }
    }

    private void scheduleTick() {
        long interval = context.config().getAutoWatermarkInterval();
        if (interval > 0) {
            var unused = context.mailbox().schedule(interval, this::tick);
        }
    }

    private void tick() {
        long patience = context.config().getWatermarkStallWarning();
        List<TimeTrack<T>> stalled = new ArrayList<>();
        emitPeriodicWatermarks();
        for (TimeTrack<T> track : tracks) {
            track.ticked();
            if (patience > 0 && track.hasJustStalled(patience)) {
                stalled.add(track);
            }
        }
        if (!stalled.isEmpty()) {
            warnOf(stalled, patience);
        }
        scheduleTick();
    }

    private void warnOf(List<TimeTrack<T>> stalled, long millis) {
        String named =
                stalled.stream().limit(NAMED_STALLS).map(Object::toString).collect(Collectors.joining(", "));
        String others = stalled.size() > NAMED_STALLS ? " and " + (stalled.size() - NAMED_STALLS) + " more" : "";
        Log.warn(
                ("Event time has stood still for %d ms in \"%s\", held back by %s%s. Windows and timers downstream wait for it. "
                                + "To let other splits and subtasks go on meanwhile, add withIdleness(...) to the watermark strategy.")
                        .formatted(millis, context.taskInfo().getTaskName(), named, others));
    }
}
