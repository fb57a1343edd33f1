package dev.headrace.cep.operator;

import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.StateTables;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import java.util.List;

/** Version 1 of the state kept all of a key's waiting events as one value. */
final class FormerBacklog {
    private static final StateLayout<List<Layouts.Timed<Object>>> LAYOUT =
            Layouts.former("cep-backlog-1", (parts, source) -> Layouts.readSeries(parts.get(0), source));

    private FormerBacklog() {}

    static <K, T> void migrate(StateTables state, Intake<K, T> intake, String meaning, TimeSortedTable<K, T> waiting) {
        StateShape shape = StateShape.of(LAYOUT, StateShape.of(intake.type())).meaning(meaning);
        state.<K, List<Layouts.Timed<T>>>migrate("backlog", intake.keyType(), shape, (key, events) -> {
            waiting.seek(key);
            events.forEach(event -> waiting.add(event.time(), event.value()));
        });
    }
}
