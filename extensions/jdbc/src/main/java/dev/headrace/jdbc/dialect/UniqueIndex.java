package dev.headrace.jdbc.dialect;

import java.util.Set;

/**
 * A primary key, unique constraint or unique index.
 *
 * @param partial whether it covers only some rows, or something other than its columns' whole values
 */
public record UniqueIndex(String name, Set<String> columns, boolean partial, boolean deferrable) {}
