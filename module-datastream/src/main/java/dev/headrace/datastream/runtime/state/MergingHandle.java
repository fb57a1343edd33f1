package dev.headrace.datastream.runtime.state;

/** A handle that can take in what its slot held for another window. */
interface MergingHandle {
    /** The other value is no longer used by anything else. */
    void mergeFrom(Object other) throws Exception;
}
