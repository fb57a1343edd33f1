package dev.headrace.datastream.state;

/** Gives handles on keyed state. Asking again with the same name gives the same state. */
public interface KeyedStateStore {
    /** The handle for a descriptor of any kind. */
    <S extends State> S getPartitionedState(StateDescriptor<S, ?> descriptor);

    default <T> ValueState<T> getState(ValueStateDescriptor<T> descriptor) {
        return getPartitionedState(descriptor);
    }

    default <T> ListState<T> getListState(ListStateDescriptor<T> descriptor) {
        return getPartitionedState(descriptor);
    }

    default <UK, UV> MapState<UK, UV> getMapState(MapStateDescriptor<UK, UV> descriptor) {
        return getPartitionedState(descriptor);
    }

    default <T> ReducingState<T> getReducingState(ReducingStateDescriptor<T> descriptor) {
        return getPartitionedState(descriptor);
    }

    default <IN, ACC, OUT> AggregatingState<IN, OUT> getAggregatingState(
            AggregatingStateDescriptor<IN, ACC, OUT> descriptor) {
        return getPartitionedState(descriptor);
    }
}
