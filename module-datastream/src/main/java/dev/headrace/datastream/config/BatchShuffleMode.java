package dev.headrace.datastream.config;

/** Which exchanges of a batch job go through the disk before their consumer reads them. Results are the same. */
public enum BatchShuffleMode {
    /** Every one. Keyed records are then written twice if they do not fit in memory: once here, once by the sorter. */
    ALL_EXCHANGES_BLOCKING,

    /** All but keyed ones, whose sorter takes records as they come. A consumer that first reads a broadcast cannot. */
    ALL_EXCHANGES_HYBRID_SELECTIVE
}
