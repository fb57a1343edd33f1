package dev.headrace.benchmarks.beside;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.pipeline.BatchSource;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.Sinks;
import com.hazelcast.jet.pipeline.SourceBuilder;
import dev.headrace.benchmarks.portable.Schedule;

/** The latency job on Jet's API. */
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
        HazelcastInstance member = JetMember.start();
        try {
            member.getJet().newJob(pipeline).join();
        } finally {
            member.shutdown();
        }
        System.out.println(Schedule.CURRENT.summary());
    }
}
