package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.state.BroadcastState;
import dev.headrace.datastream.state.MapStateDescriptor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The broadcast states that were declared for an operator. */
final class BroadcastStates {
    private final Map<String, BroadcastState<?, ?>> stateByName = new LinkedHashMap<>();

    BroadcastStates(OperatorContext<?> context, List<MapStateDescriptor<?, ?>> descriptors) {
        try {
            for (MapStateDescriptor<?, ?> descriptor : descriptors) {
                stateByName.put(
                        descriptor.getName(), context.state().operatorStates().getBroadcastState(descriptor));
            }
        } catch (Exception e) {
            throw context.failure(e);
        }
    }

    @SuppressWarnings("unchecked")
    <K, V> BroadcastState<K, V> get(MapStateDescriptor<K, V> descriptor) {
        BroadcastState<?, ?> state = stateByName.get(descriptor.getName());
        if (state == null) {
            throw new IllegalArgumentException("There is no broadcast state \"" + descriptor.getName() + "\", only "
                    + stateByName.keySet() + ". Pass its descriptor to broadcast(...) too.");
        }
        return (BroadcastState<K, V>) state;
    }
}
