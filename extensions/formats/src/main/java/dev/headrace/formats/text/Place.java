package dev.headrace.formats.text;

import java.io.Serializable;

/**
 * A place between two records of a file.
 *
 * @param offset in decompressed bytes, or in characters where the charset is not {@link TextSettings#isByteAddressable}
 * @param lines the line ends before it, or {@link #UNCOUNTED}
 * @param inArray whether it lies inside a JSON array of records
 */
public record Place(long offset, long lines, boolean inArray) implements Serializable {
    public static final Place START = new Place(0, 0, false);
    public static final long UNCOUNTED = -1;
}
