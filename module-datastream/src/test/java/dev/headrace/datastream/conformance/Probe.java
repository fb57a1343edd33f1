package dev.headrace.datastream.conformance;

import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.datastream.rich.RuntimeContext;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.TypeInformation;
import java.io.Serializable;
import java.util.List;

/** Emits what an action on keyed state returns for each event, under the uid {@code probe}. */
final class Probe extends RichMapFunction<Event, String> {
    private static final long serialVersionUID = 1L;

    @FunctionalInterface
    interface Action extends Serializable {
        Object apply(Event event, RuntimeContext states) throws Exception;
    }

    private final Action action;

    Probe(Action action) {
        this.action = action;
    }

    static SteppedJob.Definition byKey(Action action) {
        return events -> List.of(events.keyBy(Event::key).map(new Probe(action)).uid("probe"));
    }

    /** Emits the key's former value. */
    static <T> SteppedJob.Definition swapping(TypeInformation<T> type, MapFunction<Event, T> valueOf) {
        return byKey((event, states) -> {
            ValueState<T> state = states.getState(new ValueStateDescriptor<>("value", type));
            T before = state.value();
            state.update(valueOf.map(event));
            return before;
        });
    }

    @Override
    public String map(Event event) throws Exception {
        return String.valueOf(action.apply(event, getRuntimeContext()));
    }
}
