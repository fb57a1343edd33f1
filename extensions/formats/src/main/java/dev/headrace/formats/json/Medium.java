package dev.headrace.formats.json;

/** What a mapper's values are written to, or read from. */
enum Medium {
    MESSAGE,
    FILE,
    /** The cells of a table, where a record has no shape but its columns. */
    TABLE
}
