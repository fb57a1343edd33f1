package dev.headrace.benchmarks.portable.race;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.headrace.benchmarks.portable.Input;
import dev.headrace.benchmarks.portable.Workload;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Jobs as companies write them: mutable beans, text keys, decimals and maps, with checkpoints on. */
public final class EverydayJobs {
    private static final String[] KINDS = {"view", "view", "cart", "buy"};

    private EverydayJobs() {}

    /** A record with a map of tags. */
    @SuppressWarnings("NullAway.Init")
    public static class Visit {
        public String device;
        public Map<String, String> tags;
        public long time;
    }

    public static List<Workload> all() {
        return List.of(checkpointed("median", EverydayJobs::median), checkpointed("profile", EverydayJobs::profile));
    }

    private static Workload checkpointed(String name, Workload.Query query) {
        return new Workload(name, 4_000_000, Map.of(), (env, input) -> {
            enableCheckpoints(env);
            return Workload.sum(env, query.define(env, input));
        });
    }

    private static void enableCheckpoints(StreamExecutionEnvironment env) throws IOException {
        String directory = Files.createTempDirectory("checkpoints").toUri().toString();
        env.configure(new Configuration().set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, directory));
        env.enableCheckpointing(2_000);
    }

    /** The median amount under a composite key, from all the records of a window. */
    private static DataStream<Long> median(StreamExecutionEnvironment env, Input input) {
        long span = input.span();
        return input.indexes(env)
                .map(index -> action(index, span))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Action>forBoundedOutOfOrderness(ofMillis(200))
                        .withTimestampAssigner((action, previous) -> action.getTime()))
                .keyBy(action -> Tuple2.of(action.getKind(), action.getItem()), Types.TUPLE(Types.STRING, Types.LONG))
                .window(TumblingEventTimeWindows.of(ofSeconds(10)))
                .process(new Median());
    }

    /** Each device's visits to each page, counted in map state. */
    private static DataStream<Long> profile(StreamExecutionEnvironment env, Input input) {
        return input.indexes(env)
                .map(EverydayJobs::visit)
                .keyBy(visit -> visit.device)
                .map(new CountPages());
    }

    private static Action action(long index, long span) {
        long random = Auctions.random(index);
        Action action = new Action();
        action.setUser("user-" + (random >>> 16) % (Auctions.KEYS * 5L));
        action.setItem(random % Auctions.KEYS);
        action.setKind(KINDS[(int) (random >>> 8) & 3]);
        action.setAmount(BigDecimal.valueOf((random >>> 36) % 100_000, 2));
        action.setTime(Auctions.time(index, span, random));
        return action;
    }

    private static Visit visit(long index) {
        long random = Auctions.random(index);
        Visit visit = new Visit();
        visit.device = "device-" + random % Auctions.KEYS;
        visit.tags = new HashMap<>();
        visit.tags.put("os", Auctions.channel(random >>> 20));
        visit.tags.put("page", Auctions.word((random >>> 24) & 31));
        visit.tags.put("campaign", Auctions.word(random >>> 30));
        visit.time = index;
        return visit;
    }

    private static final class Median extends ProcessWindowFunction<Action, Long, Tuple2<String, Long>, TimeWindow> {
        private static final long serialVersionUID = 1L;

        @Override
        public void process(Tuple2<String, Long> key, Context context, Iterable<Action> actions, Collector<Long> out) {
            List<BigDecimal> amounts = new ArrayList<>();
            actions.forEach(action -> amounts.add(action.getAmount()));
            Collections.sort(amounts);
            out.collect(amounts.get(amounts.size() / 2).unscaledValue().longValue() + key.f1);
        }
    }

    @SuppressWarnings("NullAway.Init")
    private static final class CountPages extends RichMapFunction<Visit, Long> {
        private static final long serialVersionUID = 1L;

        private transient MapState<String, Long> visits;

        @Override
        public void open(OpenContext context) {
            visits = getRuntimeContext().getMapState(new MapStateDescriptor<>("visits", String.class, Long.class));
        }

        @Override
        public Long map(Visit visit) throws Exception {
            String page = visit.tags.get("page");
            long now = visits.contains(page) ? visits.get(page) + 1 : 1;
            visits.put(page, now);
            return now;
        }
    }
}
