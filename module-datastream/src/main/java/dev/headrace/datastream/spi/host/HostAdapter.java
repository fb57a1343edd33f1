package dev.headrace.datastream.spi.host;

import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.chain.StateBackends;
import dev.headrace.datastream.runtime.task.BufferedHost;
import dev.headrace.datastream.runtime.task.TaskMailbox;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.RecoveryControl;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.support.WatermarkGroup;
import dev.headrace.memory.MemoryManager;
import dev.headrace.network.RecordWriter;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** Presents a {@link Host} to the runtime. */
final class HostAdapter extends BufferedHost {
    private final Host host;
    private final JobReport report = new JobReport();
    private @Nullable StateBackendFactory backends;

    HostAdapter(JobGraph graph, JobVertex vertex, Host host, ScheduledExecutorService timers) {
        super(graph, vertex, timers, host::mailArrived);
        this.host = host;
    }

    TaskMailbox mailbox() {
        return mailbox;
    }

    @Override
    protected RecordWriter writerFor(StreamEdge edge) {
        return host.writerFor(edge);
    }

    /** The consumer may be in another JVM. */
    @Override
    protected int heaviestObject(StreamEdge edge) {
        return 0;
    }

    @Override
    public void flushExchanges() throws IOException {
        super.flushExchanges();
        reportFlush();
    }

    /** The host sends barriers of its own, once it has the snapshot. */
    @Override
    public void sendBarrier(long checkpointId) throws IOException {
        flushExchanges();
    }

    @Override
    public void endExchanges() throws IOException {
        super.endExchanges();
        reportFlush();
    }

    private void reportFlush() {
        if (!writers.isEmpty()) {
            host.outputFlushed(outputTime(), isOutputIdle());
        }
    }

    @Override
    public StateBackendFactory backends() {
        if (backends == null) {
            backends = StateBackends.of(graph.streams().config());
        }
        return backends;
    }

    /** They come through {@link HostedChain#readSource}. */
    @Override
    public List<? extends Serializable> splits() {
        return List.of();
    }

    @Override
    public JobReport report() {
        return report;
    }

    @Override
    public int subtaskIndex() {
        return host.subtaskIndex();
    }

    @Override
    public int attempt() {
        return host.attempt();
    }

    @Override
    public JobInfo jobInfo() {
        return host.jobInfo();
    }

    @Override
    public MemoryManager memory() {
        return host.memory();
    }

    @Override
    public OptionalLong restoredCheckpoint() {
        return host.restoredCheckpoint();
    }

    @Override
    public @Nullable RestoredState restored(StreamNode operator) throws IOException {
        return host.restored(operator);
    }

    @Override
    public RecoveryControl recovery(StreamNode operator) {
        return host.recovery(operator);
    }

    @Override
    public WatermarkGroup watermarkGroup(String name) {
        return host.watermarkGroup(name);
    }

    @Override
    public void metricAdded(StreamNode operator, MetricGroup group, String name, Object metric) {
        host.metricAdded(operator, group, name, metric);
    }
}
