package dev.headrace.datastream.spi.backend.format;

import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.state.IncompatibleStateException;
import dev.headrace.datastream.state.AggregatingStateDescriptor;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.ReducingStateDescriptor;
import dev.headrace.datastream.state.StateDescriptor;

/** The kinds of state, by the words that checkpoints know them by. */
public enum StateKind {
    VALUE("value"),
    LIST("list"),
    MAP("map"),
    REDUCING("reducing"),
    AGGREGATING("aggregating"),
    TABLE("table"),
    TIMELINE("timeline"),
    MULTIMAP("multimap"),
    SORTED_BY_TIME("sorted by time"),
    SORTED_BY_BYTES("sorted by bytes"),
    OPERATOR_LIST("operator list"),
    UNION_LIST("union list"),
    BROADCAST("broadcast"),
    MARK("mark");

    private final String word;

    StateKind(String word) {
        this.word = word;
    }

    public String word() {
        return word;
    }

    public static StateKind of(StateHeader header) {
        for (StateKind kind : values()) {
            if (kind.word.equals(header.kind())) {
                return kind;
            }
        }
        throw new IncompatibleStateException(
                header.name(), "this release knows no state of the kind \"" + header.kind() + "\"; upgrade Headrace.");
    }

    public static StateKind of(StateDescriptor<?, ?> descriptor) {
        if (descriptor instanceof ListStateDescriptor<?>) {
            return LIST;
        } else if (descriptor instanceof MapStateDescriptor<?, ?>) {
            return MAP;
        } else if (descriptor instanceof ReducingStateDescriptor<?>) {
            return REDUCING;
        }
        return descriptor instanceof AggregatingStateDescriptor<?, ?, ?> ? AGGREGATING : VALUE;
    }

    /** Whether a key has elements, which may be spread over several entries. */
    public boolean hasElements() {
        return this == LIST || this == MAP || isEntryTable();
    }

    /** Whether it is an {@code EntryTable}'s. */
    public boolean isEntryTable() {
        return this == MULTIMAP || this == SORTED_BY_TIME || this == SORTED_BY_BYTES;
    }

    /** Whether the operator keeps it, rather than a function. */
    public boolean isOperatorsOwn() {
        return family() == TABLE;
    }

    /** One kind for all of those among which a name is one piece of state. */
    StateKind family() {
        return switch (this) {
            case VALUE, LIST, MAP, REDUCING, AGGREGATING -> VALUE;
            case TABLE, TIMELINE, MULTIMAP, SORTED_BY_TIME, SORTED_BY_BYTES -> TABLE;
            case OPERATOR_LIST, UNION_LIST -> OPERATOR_LIST;
            case BROADCAST, MARK -> this;
        };
    }
}
