package dev.headrace.datastream.job;

import java.util.OptionalLong;

/**
 * One named piece of an operator's state in a savepoint or checkpoint, over all its subtasks.
 *
 * @param operator its name, with its uid or else its function's class
 * @param kind such as {@code value}, {@code map}, {@code operator list} or, for an operator's own state, {@code table}
 * @param types those of its keys and values
 * @param entries how many are stored; empty if they are in a back end's files, which only that back end can read
 */
public record StoredState(String operator, String name, String kind, String types, OptionalLong entries) {
    @Override
    public String toString() {
        return "%s: %s \"%s\" (%s)%s"
                .formatted(
                        operator,
                        kind,
                        name,
                        types,
                        entries.isEmpty()
                                ? ""
                                : ", " + entries.getAsLong() + (entries.getAsLong() == 1 ? " entry" : " entries"));
    }
}
