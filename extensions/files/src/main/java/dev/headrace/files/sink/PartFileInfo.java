package dev.headrace.files.sink;

/** A file that is being written. Times are the clock's, in milliseconds. */
public interface PartFileInfo<B> {
    B getBucketId();

    long getCreationTime();

    /** In bytes. */
    long getSize();

    long getLastUpdateTime();
}
