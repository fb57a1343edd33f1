package dev.headrace.datastream.remote;

import dev.headrace.datastream.connector.InitContext;
import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.network.remote.Endpoint;
import dev.headrace.network.remote.PartitionServer;
import dev.headrace.network.remote.Publication;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/**
 * The one publication that all subtasks of a {@link RemoteSink} write to. The first to join opens it and the last to
 * leave closes it. None leaves in good order before all have joined, so it is never opened twice for one run.
 */
final class PublishedStream {
    private record Key(JobID job, int attempt, Endpoint endpoint, String name) {}

    // Guarded by itself, as are the fields that change.
    private static final Map<Key, PublishedStream> OPEN = new HashMap<>();

    private final Key key;
    private final Publication publication;
    private final boolean[] joined;
    private final CountDownLatch missing;
    private int members;

    private PublishedStream(Key key, byte[] description, int subtasks) throws IOException {
        this.key = key;
        joined = new boolean[subtasks];
        missing = new CountDownLatch(subtasks);
        PartitionServer server = SharedNetwork.acquireServer(key.endpoint());
        try {
            publication = server.publish(key.name(), description, subtasks);
        } catch (IOException | RuntimeException e) {
            SharedNetwork.releaseServer(key.endpoint());
            throw e;
        }
    }

    static PublishedStream join(Endpoint endpoint, String name, byte[] description, InitContext context)
            throws IOException {
        TaskInfo task = context.getTaskInfo();
        Key key = new Key(context.getJobInfo().getJobId(), task.getAttemptNumber(), endpoint, name);
        synchronized (OPEN) {
            PublishedStream stream = OPEN.get(key);
            if (stream == null) {
                stream = new PublishedStream(key, description, task.getNumberOfParallelSubtasks());
                OPEN.put(key, stream);
            }
            stream.admit(task);
            return stream;
        }
    }

    private void admit(TaskInfo task) throws IOException {
        if (joined.length != task.getNumberOfParallelSubtasks() || joined[task.getIndexOfThisSubtask()]) {
            throw new IOException("Two sinks publish \"%s\" on %s; give each its own name, or union their streams."
                    .formatted(key.name(), key.endpoint()));
        }
        joined[task.getIndexOfThisSubtask()] = true;
        members++;
        missing.countDown();
    }

    Publication publication() {
        return publication;
    }

    void awaitAllSubtasks() throws InterruptedException {
        missing.await();
    }

    /** A subtask that has not delivered everything ends the publication, so that the subscriber fails at once. */
    void leave(boolean delivered) {
        synchronized (OPEN) {
            members--;
            if (!delivered || members == 0) {
                publication.close();
            }
            if (members == 0) {
                OPEN.remove(key);
                SharedNetwork.releaseServer(key.endpoint());
            }
        }
    }
}
