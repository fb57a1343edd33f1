package dev.headrace.rocksdb.store;

/** A cached value that knows how much heap it takes, and so need not be serialized to find out. */
public interface Weighed {
    int weight();
}
