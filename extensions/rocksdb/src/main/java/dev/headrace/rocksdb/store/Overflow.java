package dev.headrace.rocksdb.store;

/**
 * Elements that a value keeps in a range of their own, because they are many. The range goes when no value refers to it.
 *
 * @param offset where among the value's bytes they belong
 * @param entries the size of the range: pages of a list, or entries of a map
 * @param elements how many elements the pages hold, where the value's bytes count them
 */
public record Overflow(int offset, long range, long entries, int elements) {}
