package dev.headrace.datastream.windowing;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.types.TypeSerializer;

/** The one window that holds all of time. */
public final class GlobalWindow extends Window {
    private static final GlobalWindow INSTANCE = new GlobalWindow();

    private GlobalWindow() {}

    public static GlobalWindow get() {
        return INSTANCE;
    }

    @Override
    public long maxTimestamp() {
        return Long.MAX_VALUE;
    }

    @Override
    public String toString() {
        return "GlobalWindow";
    }

    /** For the {@link WindowAssigner#getWindowSerializer} of assigners that give the global window. */
    public static final class Serializer extends TypeSerializer<GlobalWindow> {
        private static final long serialVersionUID = 1L;

        public Serializer() {}

        @Override
        public void serialize(GlobalWindow window, DataOutputView target) {}

        @Override
        public GlobalWindow deserialize(DataInputView source) {
            return INSTANCE;
        }

        @Override
        public GlobalWindow copy(GlobalWindow window) {
            return window;
        }

        @Override
        public boolean isImmutableType() {
            return true;
        }
    }
}
