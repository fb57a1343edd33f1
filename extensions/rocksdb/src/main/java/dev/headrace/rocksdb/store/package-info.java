/**
 * Ranges of values in RocksDB, behind a write-back cache. Nothing here knows what kind of state a range holds.
 *
 * <p><b>Thread:</b> the task's, unless a class says otherwise. A failure of the disk is an {@link
 * java.io.UncheckedIOException}, since the state API declares none.
 */
package dev.headrace.rocksdb.store;
