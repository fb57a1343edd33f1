package dev.headrace.flink;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.job.JobClient;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;

/** One Flink for the tests of a class, with two TaskManagers, reached over its REST port as a remote one is. */
public final class TestCluster implements MetricReporterFactory, MetricReporter {
    static final Map<String, Metric> METRICS = new ConcurrentHashMap<>();
    private static final Logger FLINK_LOG = Logger.getLogger("org.apache");
    private static MiniCluster running;

    static MiniCluster flink() throws Exception {
        return flink(Map.of());
    }

    /** The settings apply if it is not running yet. */
    static synchronized MiniCluster flink(Map<String, String> more) throws Exception {
        if (running == null) {
            quietenFlink();
            var settings = org.apache.flink.configuration.Configuration.fromMap(Map.of(
                    "rest.bind-address", "127.0.0.1",
                    "rest.bind-port", "0",
                    "jobmanager.bind-host", "127.0.0.1",
                    "taskmanager.bind-host", "127.0.0.1",
                    "taskmanager.host", "127.0.0.1",
                    "heartbeat.interval", "200ms",
                    "metrics.scope.operator", "<job_name>.<operator_name>.<subtask_index>",
                    "metrics.reporter.test.factory.class", TestCluster.class.getName()));
            more.forEach(settings::setString);
            running = new MiniCluster(new MiniClusterConfiguration.Builder()
                    .setConfiguration(settings)
                    .setHaServices(MiniCluster.HaServices.WITH_LEADERSHIP_CONTROL)
                    .setCommonBindAddress("127.0.0.1")
                    .setNumTaskManagers(2)
                    .setNumSlotsPerTaskManager(3)
                    .build());
            running.start();
        }
        return running;
    }

    /** {@code -Dflink.log=INFO} shows more. */
    static void quietenFlink() {
        FLINK_LOG.setLevel(Level.parse(System.getProperty("flink.log", "OFF")));
    }

    static synchronized void stop() throws Exception {
        if (running != null) {
            running.close();
            running = null;
        }
    }

    /** Takes keys and values in turn. */
    static StreamExecutionEnvironment onFlink(int parallelism, String... settings) throws Exception {
        StreamExecutionEnvironment env = embedded(parallelism);
        env.configure(Configuration.fromMap(Map.of(
                "headrace.runner", "flink",
                "rest.address", "127.0.0.1",
                "rest.port", String.valueOf(flink().getRestAddress().get().getPort()),
                "pipeline.jars", "[]",
                "headrace.flink.shared-paths", System.getProperty("java.io.tmpdir"))));
        return with(env, settings);
    }

    static StreamExecutionEnvironment embedded(int parallelism, String... settings) {
        return with(StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(parallelism), settings);
    }

    private static StreamExecutionEnvironment with(StreamExecutionEnvironment env, String... settings) {
        for (int i = 0; i < settings.length; i += 2) {
            env.configure(Configuration.fromMap(Map.of(settings[i], settings[i + 1])));
        }
        return env;
    }

    /** The test's own time-out ends the wait. */
    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(20);
        }
    }

    /** Flink fails a savepoint that meets a task just as it ends. */
    static void awaitFinishedSubtask(JobClient job) throws Exception {
        JobID id = JobID.fromHexString(job.getJobID().toHexString());
        await(() -> flink().getExecutionGraph(id).get().getAllVertices().values().stream()
                .flatMap(vertex -> Stream.of(vertex.getTaskVertices()))
                .anyMatch(subtask -> subtask.getExecutionState() == ExecutionState.FINISHED));
    }

    @Override
    public MetricReporter createMetricReporter(Properties properties) {
        return this;
    }

    @Override
    public void open(MetricConfig config) {}

    @Override
    public void close() {}

    @Override
    public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
        METRICS.put(group.getMetricIdentifier(name), metric);
    }

    @Override
    public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {}
}
