package dev.headrace.datastream.runtime.storage;

import java.io.IOException;

/** A file of a checkpoint is not what was written. An older checkpoint is never taken instead: that is the user's choice. */
final class DamagedCheckpointException extends IOException {
    private static final long serialVersionUID = 1L;

    DamagedCheckpointException(StoragePath file, String fault) {
        this(file, file.parent(), fault);
    }

    DamagedCheckpointException(StoragePath file, StoragePath checkpoint, String fault) {
        super(("The checkpoint file %s %s. Either put back an intact copy of it, or delete the folder %s. The job then"
                        + " starts from the checkpoint before it, from the savepoint that execution.state-recovery.path"
                        + " names, or afresh, and may repeat output that is already committed.")
                .formatted(file, fault, checkpoint));
    }
}
