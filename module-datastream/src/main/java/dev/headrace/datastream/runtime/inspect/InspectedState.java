package dev.headrace.datastream.runtime.inspect;

import dev.headrace.datastream.job.StoredState;
import dev.headrace.datastream.runtime.operators.StoredList;
import dev.headrace.datastream.runtime.storage.Manifest.OperatorEntry;
import dev.headrace.datastream.runtime.storage.Manifest.SubtaskEntry;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiConsumer;

/** State that an operator's subtasks stored under one header. */
public record InspectedState(StateHeader header, StoredState state) {
    /** Leaves out what is empty, and the marks, which are no state in their own right. */
    public static List<InspectedState> allOf(OperatorEntry operator) {
        Map<Object, InspectedState> pieces = new LinkedHashMap<>();
        BiConsumer<StateHeader, OptionalLong> add = (header, entries) -> pieces.merge(
                List.of(header.name(), header.kind(), ByteBuffer.wrap(header.format())),
                of(operator.outline().toString(), header, entries),
                InspectedState::plus);
        for (SubtaskEntry subtask : operator.subtasks()) {
            subtask.lists().stream()
                    .filter(list -> list.elements() > 0 && !list.isMark())
                    .forEach(list -> add.accept(list.header(), OptionalLong.of(list.elements())));
            subtask.keyed().stream()
                    .filter(keyed -> keyed.entries() > 0)
                    .forEach(keyed -> add.accept(keyed.header(), OptionalLong.of(keyed.entries())));
            if (subtask.files() != null) {
                subtask.files().headers().forEach(header -> add.accept(header, OptionalLong.empty()));
            }
        }
        return List.copyOf(pieces.values());
    }

    private static InspectedState of(String operator, StateHeader header, OptionalLong entries) {
        return new InspectedState(
                header, new StoredState(operator, header.name(), header.kind(), header.description(), entries));
    }

    private InspectedState plus(InspectedState other) {
        OptionalLong mine = state.entries();
        OptionalLong theirs = other.state.entries();
        return of(
                state.operator(),
                header,
                mine.isPresent() && theirs.isPresent()
                        ? OptionalLong.of(mine.getAsLong() + theirs.getAsLong())
                        : OptionalLong.empty());
    }

    /** Whether the runtime keeps it, as with a source's splits, rather than a back end. */
    boolean isRuntimes() {
        return header.name().startsWith(StoredList.PREFIX);
    }
}
