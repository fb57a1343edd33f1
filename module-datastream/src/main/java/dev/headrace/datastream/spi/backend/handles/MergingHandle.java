package dev.headrace.datastream.spi.backend.handles;

/** A handle that can take in what its slot held for another window. */
public interface MergingHandle {
    /** The other value is no longer used by anything else. */
    void mergeFrom(Object other) throws Exception;
}
