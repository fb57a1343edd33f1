package dev.headrace.datastream.state;

import java.util.Set;

/** Gives handles on state that belongs to a subtask rather than to a key. */
public interface OperatorStateStore {
    /** A list whose elements are meant to be dealt out among the subtasks on a restore. */
    <S> ListState<S> getListState(ListStateDescriptor<S> descriptor) throws Exception;

    /** A list of which every subtask is meant to get all subtasks' elements on a restore. */
    <S> ListState<S> getUnionListState(ListStateDescriptor<S> descriptor) throws Exception;

    <K, V> BroadcastState<K, V> getBroadcastState(MapStateDescriptor<K, V> descriptor) throws Exception;

    /** The names of the lists. */
    Set<String> getRegisteredStateNames();

    Set<String> getRegisteredBroadcastStateNames();
}
