package dev.headrace.files.sink;

import dev.headrace.datastream.connector.Committer;
import java.io.IOException;
import java.util.Collection;

/** Gives staged files their names. */
final class PartCommitter implements Committer<StagedFile> {
    @Override
    public void commit(Collection<CommitRequest<StagedFile>> requests) throws IOException {
        StagedFile.commitAll(
                requests.stream().map(CommitRequest::getCommittable).toList());
    }

    @Override
    public void close() {}
}
