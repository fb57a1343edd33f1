package dev.headrace.files.sink;

import dev.headrace.datastream.connector.Committer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** Gives staged files their names. */
final class PartCommitter implements Committer<StagedFile> {
    @Override
    public void commit(Collection<CommitRequest<StagedFile>> requests) throws IOException {
        Set<Path> changed = new HashSet<>();
        for (CommitRequest<StagedFile> request : requests) {
            request.getCommittable().commit();
            changed.add(Folders.parentOf(request.getCommittable().hidden()));
        }
        for (Path folder : changed) {
            Folders.sync(folder);
        }
    }

    @Override
    public void close() {}
}
