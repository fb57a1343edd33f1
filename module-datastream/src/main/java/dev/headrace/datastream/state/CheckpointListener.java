package dev.headrace.datastream.state;

/** A function that hears what becomes of checkpoints, between two records. */
public interface CheckpointListener {
    /**
     * The checkpoint is stored, so no restart goes back before it. A call may be missed: treat each as covering all
     * earlier checkpoints too. An exception fails the job, and leaves the checkpoint in place.
     */
    void notifyCheckpointComplete(long checkpointId) throws Exception;

    /** The checkpoint was given up. Keep what was staged for it, since a later one covers that. */
    default void notifyCheckpointAborted(long checkpointId) throws Exception {}
}
