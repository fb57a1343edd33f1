package dev.headrace.benchmarks.beside;

import com.hazelcast.config.Config;
import com.hazelcast.config.NetworkConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.pipeline.BatchSource;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.Sinks;
import com.hazelcast.jet.pipeline.SourceBuilder;
import dev.headrace.benchmarks.portable.Schedule;

/** The latency job on Jet's API, in a member that talks to nobody. */
public final class JetLatencyJob {
    private static final int BATCH = 256;

    private JetLatencyJob() {}

    public static void main(String[] args) {
        BatchSource<Long> events = SourceBuilder.batch("events", context -> Schedule.CURRENT)
                .<Long>fillBufferFn((schedule, buffer) -> {
                    for (int i = 0; i < BATCH && !schedule.isDone() && schedule.untilNext() <= 0; i++) {
                        buffer.add(schedule.send());
                    }
                    if (schedule.isDone()) {
                        buffer.close();
                    }
                })
                .build();
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(events)
                .groupingKey(number -> number % 1000)
                .filterStateful(() -> "", (state, number) -> {
                    Schedule.CURRENT.arrived(number);
                    return false;
                })
                .writeTo(Sinks.noop());
        HazelcastInstance member = Hazelcast.newHazelcastInstance(alone());
        try {
            member.getJet().newJob(pipeline).join();
        } finally {
            member.shutdown();
        }
        System.out.println(Schedule.CURRENT.summary());
    }

    private static Config alone() {
        Config config = new Config();
        config.setProperty("hazelcast.phone.home.enabled", "false");
        config.setProperty("hazelcast.socket.bind.any", "false");
        config.setProperty("hazelcast.logging.type", "none");
        NetworkConfig network = config.getNetworkConfig();
        network.getInterfaces().setEnabled(true).addInterface("127.0.0.1");
        network.getJoin().getMulticastConfig().setEnabled(false);
        network.getJoin().getAutoDetectionConfig().setEnabled(false);
        config.getJetConfig().setEnabled(true).setCooperativeThreadCount(2);
        return config;
    }
}
