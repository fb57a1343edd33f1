package dev.headrace.datastream.runtime.operators.sink;

import dev.headrace.datastream.connector.CommitterInitContext;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.connector.ProcessingTimeService;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.OptionalLong;
import java.util.concurrent.ScheduledFuture;
import org.jspecify.annotations.Nullable;

/** What a sink's writer and committer see of their operator. */
record SinkContext(BuiltInContext<?> operator, Mailbox.Mail commit, SinkLetters letters, LongWaits waits)
        implements WriterInitContext, CommitterInitContext, ProcessingTimeService {
    @Override
    public TaskInfo getTaskInfo() {
        return operator.taskInfo();
    }

    @Override
    public JobInfo getJobInfo() {
        return operator.jobInfo();
    }

    @Override
    public OptionalLong getRestoredCheckpointId() {
        return operator.restoredCheckpoint();
    }

    @Override
    public boolean isCheckpointingEnabled() {
        return operator.config().isCheckpointingEnabled();
    }

    @Override
    public boolean hasDeadLetters() {
        return letters.areRead();
    }

    @Override
    public void reject(DeadLetter letter, @Nullable Throwable cause) throws IOException {
        letters.send(letter, cause);
    }

    @Override
    public void withoutCheckpointTimeout(Waiting call) throws IOException, InterruptedException {
        waits.run(call);
    }

    @Override
    public void requestCommit() {
        if (isCheckpointingEnabled()) {
            operator.recovery().requestCheckpoint();
        } else if (!operator.config().isBatch()) {
            operator.mailbox().execute(commit);
        }
    }

    @Override
    public boolean isObjectReuseEnabled() {
        return operator.config().isObjectReuseEnabled();
    }

    @Override
    public <T> TypeSerializer<T> createSerializer(TypeInformation<T> type) {
        return operator.serializer(type);
    }

    @Override
    public ProcessingTimeService getProcessingTimeService() {
        return this;
    }

    @Override
    public long getCurrentProcessingTime() {
        return operator.mailbox().now();
    }

    @Override
    public ScheduledFuture<?> registerTimer(long time, ProcessingTimeCallback callback) {
        long now = getCurrentProcessingTime();
        return operator.mailbox().schedule(Math.max(time, now) - now, () -> {
            try {
                callback.onProcessingTime(time);
            } catch (Throwable thrown) {
                throw operator.failure(thrown);
            }
        });
    }
}
