package dev.headrace.kafka.sink;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.CheckpointingOptions;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.kafka.Kafka;
import java.util.List;
import java.util.Map;

/** A job that copies one topic to others. As a program, it is killed at a chosen moment of its first commit. */
final class Relay {
    static final int KILLED = 137;

    enum Moment {
        BEFORE_COMMIT,
        DURING_COMMIT,
        AFTER_COMMIT
    }

    private Relay() {}

    static StreamExecutionEnvironment job(
            String address, String input, String checkpoints, int parallelism, List<Sink<String>> sinks) {
        var env = StreamExecutionEnvironment.createLocalEnvironment(
                parallelism,
                Configuration.fromMap(Map.of(CheckpointingOptions.CHECKPOINTS_DIRECTORY.key(), checkpoints)));
        env.enableCheckpointing(100);
        DataStream<String> numbers = env.fromSource(
                        Kafka.source(address, input).build(), WatermarkStrategy.noWatermarks(), "input")
                .keyBy(text -> Integer.parseInt(text) % 16)
                .map(text -> text);
        for (int index = 0; index < sinks.size(); index++) {
            numbers.sinkTo(sinks.get(index)).uid("sink " + index);
        }
        return env;
    }

    /** The arguments are the broker, the input, two outputs, the folder for checkpoints, the parallelism and the moment. */
    public static void main(String[] args) throws Exception {
        Interrupted.Action kill = () -> Runtime.getRuntime().halt(KILLED);
        Interrupted.Action nothing = () -> {};
        var first = Kafka.sink(args[0], args[2])
                .setProperty("interceptor.classes", Interrupted.InTransaction.class.getName());
        Sink<String> doomed = switch (Moment.valueOf(args[6])) {
            case BEFORE_COMMIT -> new Interrupted(first, kill, nothing);
            case DURING_COMMIT -> new Interrupted(first, () -> Interrupted.InTransaction.action = kill, nothing);
            case AFTER_COMMIT -> new Interrupted(first, nothing, kill);
        };
        List<Sink<String>> sinks = List.of(doomed, Kafka.sink(args[0], args[3]).build());
        job(args[0], args[1], args[4], Integer.parseInt(args[5]), sinks).execute();
    }
}
