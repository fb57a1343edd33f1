package dev.headrace.datastream.windowing;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.types.TypeSerializer;
import java.util.Collection;
import java.util.List;

/** Puts all the records of a key in one window that never ends. */
public final class GlobalWindows extends WindowAssigner<Object, GlobalWindow> {
    private static final long serialVersionUID = 1L;

    private final boolean firesAtEnd;

    private GlobalWindows(boolean firesAtEnd) {
        this.firesAtEnd = firesAtEnd;
    }

    /** Fires only as the stream's {@code trigger(...)} says. */
    public static GlobalWindows create() {
        return new GlobalWindows(false);
    }

    /** Fires once for each key, when the input ends. The records need no timestamps. */
    public static GlobalWindows createWithEndOfStreamTrigger() {
        return new GlobalWindows(true);
    }

    @Override
    public Collection<GlobalWindow> assignWindows(Object element, long timestamp, WindowAssignerContext context) {
        return List.of(GlobalWindow.get());
    }

    @Override
    public Trigger<Object, GlobalWindow> getDefaultTrigger() {
        return firesAtEnd ? new EndOfStreamTrigger() : new NeverTrigger();
    }

    @Override
    public TypeSerializer<GlobalWindow> getWindowSerializer(ExecutionConfig config) {
        return new GlobalWindow.Serializer();
    }

    @Override
    public boolean isEventTime() {
        return false;
    }

    /** The default of {@link #create}. */
    public static final class NeverTrigger extends QuietTrigger<Object, GlobalWindow> {
        private static final long serialVersionUID = 1L;

        public NeverTrigger() {}

        @Override
        public TriggerResult onElement(Object element, long timestamp, GlobalWindow window, TriggerContext context) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public void clear(GlobalWindow window, TriggerContext context) {}
    }

    /** The default of {@link #createWithEndOfStreamTrigger}. */
    public static final class EndOfStreamTrigger extends WindowEndTrigger<GlobalWindow> {
        private static final long serialVersionUID = 1L;

        public EndOfStreamTrigger() {
            super(TriggerClock.EVENT);
        }
    }
}
