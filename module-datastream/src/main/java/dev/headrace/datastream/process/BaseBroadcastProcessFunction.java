package dev.headrace.datastream.process;

import dev.headrace.datastream.rich.AbstractRichFunction;
import dev.headrace.datastream.state.BroadcastState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.ReadOnlyBroadcastState;

/** What {@link BroadcastProcessFunction} and {@link KeyedBroadcastProcessFunction} share. */
public abstract class BaseBroadcastProcessFunction extends AbstractRichFunction {
    private static final long serialVersionUID = 1L;

    BaseBroadcastProcessFunction() {}

    /** The context of a record of either stream. */
    public interface BaseContext extends ProcessContext {
        long currentProcessingTime();

        long currentWatermark();
    }

    /** The context of a broadcast record. */
    public interface WritingContext extends BaseContext {
        /** The descriptor must be one of those given to {@code broadcast(...)}. */
        <K, V> BroadcastState<K, V> getBroadcastState(MapStateDescriptor<K, V> descriptor);
    }

    /** The context of a record that only one subtask sees, and that therefore must not change the broadcast state. */
    public interface ReadingContext extends BaseContext {
        /** The descriptor must be one of those given to {@code broadcast(...)}. */
        <K, V> ReadOnlyBroadcastState<K, V> getBroadcastState(MapStateDescriptor<K, V> descriptor);
    }
}
