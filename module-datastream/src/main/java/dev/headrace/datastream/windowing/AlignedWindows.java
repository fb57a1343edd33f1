package dev.headrace.datastream.windowing;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.spi.support.TimeGrid;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.types.TypeSerializer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tumbling and sliding assigners: windows of one size at fixed steps, the same for all keys. Times are milliseconds. */
public abstract class AlignedWindows extends WindowAssigner<Object, TimeWindow> {
    private static final long serialVersionUID = 1L;

    // More than a month by the second. Each record gives a result for each of its windows.
    private static final long DEEPEST_OVERLAP = 10_000_000;

    private final TimeGrid grid;
    private final WindowStagger stagger;
    private final boolean eventTime;
    private transient @Nullable TimeGrid staggered;

    AlignedWindows(Duration size, Duration slide, Duration offset, WindowStagger stagger, boolean eventTime) {
        grid = new TimeGrid(size.toMillis(), slide.toMillis(), offset.toMillis());
        if (grid.size() <= 0 || grid.slide() <= 0) {
            throw new IllegalArgumentException("Windows need a size and a slide of at least 1 ms, not " + grid.size()
                    + " ms and " + grid.slide() + " ms.");
        }
        if (grid.offset() >= grid.slide() || grid.offset() <= -grid.slide()) {
            throw new IllegalArgumentException("The offset of windows that start every " + grid.slide()
                    + " ms must be smaller than that, not " + grid.offset() + " ms.");
        }
        if (grid.size() / grid.slide() > DEEPEST_OVERLAP) {
            throw new IllegalArgumentException("Windows of " + grid.size() + " ms that start every " + grid.slide()
                    + " ms put each record in more than " + DEEPEST_OVERLAP + " of them. Choose a longer slide.");
        }
        this.stagger = requireNonNull(stagger, "stagger");
        this.eventTime = eventTime;
    }

    public final long getSize() {
        return grid.size();
    }

    public final long getSlide() {
        return grid.slide();
    }

    public final long getOffset() {
        return grid.offset();
    }

    public final WindowStagger getStagger() {
        return stagger;
    }

    /** The latest window comes first. */
    @Override
    public final Collection<TimeWindow> assignWindows(Object element, long timestamp, WindowAssignerContext context) {
        TimeGrid steps = stagger == WindowStagger.ALIGNED ? grid : staggered(context);
        long time = steps.placeOf(eventTime ? Times.require(timestamp) : context.getCurrentProcessingTime());
        List<TimeWindow> windows = new ArrayList<>(1);
        for (long age = steps.sinceStart(time); age < steps.size(); age = Times.plus(age, steps.slide())) {
            windows.add(new TimeWindow(Times.plus(time, -age), Times.plus(time, steps.size() - 1 - age) + 1));
        }
        return windows;
    }

    private TimeGrid staggered(WindowAssignerContext context) {
        if (staggered == null) {
            long shift = stagger.getStaggerOffset(context.getCurrentProcessingTime(), grid.size());
            staggered = new TimeGrid(grid.size(), grid.slide(), (grid.offset() + shift) % grid.slide());
        }
        return staggered;
    }

    @Override
    public final Trigger<Object, TimeWindow> getDefaultTrigger() {
        return eventTime ? EventTimeTrigger.create() : ProcessingTimeTrigger.create();
    }

    @Override
    public final TypeSerializer<TimeWindow> getWindowSerializer(ExecutionConfig config) {
        return new TimeWindow.Serializer();
    }

    @Override
    public final boolean isEventTime() {
        return eventTime;
    }
}
