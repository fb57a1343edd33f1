package dev.headrace.libraries;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.SavepointFormatType;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.datastream.state.MapState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Keeps samples in state, and says of each value whether it was there already. It uses only the API of release 1. */
final class SampleJob {
    /** Where a sample is kept. */
    enum Role {
        VALUE,
        KEY,
        MAP_KEY
    }

    record Use(Role role, Sample sample) {
        static Use parse(String text) {
            String[] words = text.split(" ", -1);
            return new Use(Role.valueOf(words[0]), Sample.valueOf(words[1]));
        }

        @Override
        public String toString() {
            return role + " " + sample;
        }
    }

    private static final BlockingQueue<Tuple2<String, String>> ANSWERS = new LinkedBlockingQueue<>();

    private SampleJob() {}

    /**
     * Runs the job, and stops it with a savepoint.
     *
     * @return for each use and number "new", "found", or what is wrong; and under "savepoint" its path
     */
    static Map<String, String> run(
            List<Use> uses, Map<String, String> settings, Path savepoints, SavepointFormatType format)
            throws Exception {
        var env = StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(settings));
        PushSource<Integer> numbers = new PushSource<>(Integer.class);
        DataStream<Integer> all = env.fromSource(numbers, WatermarkStrategy.noWatermarks(), "numbers")
                .uid("numbers");
        uses.forEach(use -> describe(all, use.role(), use.sample()));
        ANSWERS.clear();
        Map<String, String> answers = new TreeMap<>();
        try (JobClient job = env.executeAsync("samples")) {
            for (int number = 0; number < Sample.VALUES; number++) {
                numbers.push(number);
            }
            int expected = uses.stream().mapToInt(use -> use.sample().count).sum();
            while (answers.size() < expected) {
                Tuple2<String, String> answer = ANSWERS.poll(100, TimeUnit.MILLISECONDS);
                if (answer != null) {
                    answers.put(answer.f0, answer.f1);
                } else if (job.getJobExecutionResult().isDone()) {
                    job.getJobExecutionResult().get();
                }
            }
            answers.put(
                    "savepoint",
                    job.stopWithSavepoint(false, savepoints.toString(), format).get());
        }
        return answers;
    }

    private static void describe(DataStream<Integer> all, Role role, Sample sample) {
        DataStream<Tuple2<Integer, Object>> values = all.filter(number -> number < sample.count)
                .map(number -> Tuple2.of(number, sample.value(number)))
                .returns(Types.TUPLE(Types.INT, sample.type));
        (role == Role.KEY ? values.keyBy(pair -> pair.f1, sample.type) : values.keyBy(pair -> pair.f0))
                .map(new Keeper(role, sample))
                .uid(new Use(role, sample).toString());
    }

    static List<Use> everyUse() {
        List<Use> uses = new ArrayList<>();
        for (Role role : Role.values()) {
            for (Sample sample : Sample.values()) {
                uses.add(new Use(role, sample));
            }
        }
        return uses;
    }

    private static final class Keeper extends RichMapFunction<Tuple2<Integer, Object>, Integer> {
        private static final long serialVersionUID = 1L;

        private final Role role;
        private final Sample sample;
        private transient ValueState<Object> value;
        private transient ValueState<Integer> number;
        private transient MapState<Object, Integer> numbers;

        Keeper(Role role, Sample sample) {
            this.role = role;
            this.sample = sample;
        }

        @Override
        public void open(OpenContext context) {
            switch (role) {
                case VALUE -> value = getRuntimeContext().getState(new ValueStateDescriptor<>("kept", sample.type));
                case KEY -> number = getRuntimeContext().getState(new ValueStateDescriptor<>("kept", Types.INT));
                case MAP_KEY ->
                    numbers = getRuntimeContext().getMapState(new MapStateDescriptor<>("kept", sample.type, Types.INT));
            }
        }

        @Override
        public Integer map(Tuple2<Integer, Object> pair) throws Exception {
            String answer = visit(pair.f0, sample.value(pair.f0));
            ANSWERS.add(Tuple2.of(
                    new Use(role, sample) + " " + pair.f0,
                    sample.is(pair.f0, pair.f1) ? answer : "arrived as " + pair.f1));
            return pair.f0;
        }

        private String visit(Integer n, Object fresh) throws Exception {
            Object kept = switch (role) {
                case VALUE -> value.value();
                case KEY -> number.value();
                case MAP_KEY -> numbers.get(fresh);
            };
            if (kept != null) {
                return (role == Role.VALUE ? sample.is(n, kept) : n.equals(kept)) ? "found" : "kept as " + kept;
            }
            switch (role) {
                case VALUE -> value.update(fresh);
                case KEY -> number.update(n);
                case MAP_KEY -> numbers.put(fresh, n);
            }
            return "new";
        }
    }
}
