package dev.headrace.benchmarks.beside;

import dev.headrace.benchmarks.portable.Environments;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;

/** One thread of the application pushes numbers into a job. Flink has no push source, so there a source reads a queue. */
final class Pushing {
    private static final long RECORDS = (long) (8_000_000 * Double.parseDouble(System.getProperty("scale", "1")));
    private static final long WARM_UP = RECORDS / 4;
    private static final CountDownLatch WARM = new CountDownLatch(1);
    private static final CountDownLatch DONE = new CountDownLatch(1);
    // Written by the job's one task, and read once it has counted DONE down.
    private static long checksum;

    private Pushing() {}

    static void compare() throws IOException, InterruptedException {
        Throughput.printBesideFlink(
                "push", Engine.HEADRACE.run(OnHeadrace.class, List.of()), Engine.FLINK.run(OnFlink.class, List.of()));
    }

    private interface Inlet {
        void push(long number) throws InterruptedException;
    }

    /** Prints the checksum of what arrived, and the rate after the warm-up. */
    private static void feed(Inlet inlet) throws InterruptedException {
        long start = 0;
        for (long number = 1; number <= WARM_UP + RECORDS; number++) {
            inlet.push(number);
            if (number == WARM_UP) {
                WARM.await();
                start = System.nanoTime();
            }
        }
        DONE.await();
        System.out.println(checksum + " " + RECORDS * 1e9 / (System.nanoTime() - start));
    }

    private static boolean arrived(long number) {
        checksum = 31 * checksum + number;
        if (number == WARM_UP) {
            WARM.countDown();
        } else if (number == WARM_UP + RECORDS) {
            DONE.countDown();
        }
        return false;
    }

    static final class OnHeadrace {
        private OnHeadrace() {}

        public static void main(String[] args) throws Exception {
            StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(1);
            try (PushSource<Long> source = new PushSource<>(Long.class)) {
                env.fromSource(source, WatermarkStrategy.noWatermarks(), "Pushed")
                        .filter(Pushing::arrived)
                        .sinkTo(new DiscardingSink<>());
                var unused = env.executeAsync();
                feed(source::push);
            }
        }
    }

    static final class OnFlink {
        private static final BlockingQueue<Long> QUEUE = new ArrayBlockingQueue<>(1024);

        private OnFlink() {}

        public static void main(String[] args) throws Exception {
            var env = Environments.create(new Configuration()).setParallelism(1);
            env.fromSource(
                            new DataGeneratorSource<>(index -> QUEUE.take(), WARM_UP + RECORDS, Types.LONG),
                            org.apache.flink.api.common.eventtime.WatermarkStrategy.noWatermarks(),
                            "Queue")
                    .filter(Pushing::arrived)
                    .sinkTo(new org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink<>());
            var job = env.executeAsync();
            feed(QUEUE::put);
            job.getJobExecutionResult().get();
        }
    }
}
