// The smallest pattern and input for each fault of Flink's that docs/reference/patterns.md lists. A step named "a" takes the events "a".
import java.time.Duration;
import java.util.*;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.cep.CEP;
import org.apache.flink.cep.functions.PatternProcessFunction;
import org.apache.flink.cep.functions.TimedOutPartialMatchHandler;
import org.apache.flink.cep.nfa.aftermatch.AfterMatchSkipStrategy;
import org.apache.flink.cep.pattern.Pattern;
import org.apache.flink.cep.pattern.WithinType;
import org.apache.flink.cep.pattern.conditions.SimpleCondition;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;

public class KnownFaults {
    static final Map<String, List<String>> RESULTS = new ConcurrentSkipListMap<>();
    static final Duration TEN = Duration.ofMillis(10);
    static StreamExecutionEnvironment env;

    public static void main(String[] args) throws Exception {
        env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1);
        run("start at 0", "a@0", begin("a").notFollowedBy("b").where(is("b")).within(TEN));
        run("quiet gap", "a@1", aThenB().within(TEN, WithinType.PREVIOUS_AND_CURRENT));
        run("loop before absence", "a@1 a@2", begin("a").oneOrMore().notFollowedBy("b").where(is("b")).within(TEN));
        run("held at the end", "a@1 a@2", Pattern.<String>begin("a", AfterMatchSkipStrategy.skipToFirst("a")).oneOrMore());
        run("gap after a loop", "a@1 b@50", begin("a").oneOrMore().followedBy("b").where(is("b")).within(TEN, WithinType.PREVIOUS_AND_CURRENT));
        run("gap in a loop", "a@1 a@50", begin("a").oneOrMore(TEN));
        run("negative dropped", "a@1 n@2 b@3", Pattern.begin(begin("a").notFollowedBy("n").where(is("n"))).followedBy("b").where(is("b")));
        run("greed in a group", "b@1", Pattern.begin(aThenB().oneOrMore().greedy()).optional().followedBy("any"));
        run("greed before an omission", "a@1", begin("a").oneOrMore().greedy().notFollowedBy("n").where(is("n")).followedBy("b").where(is("b")).optional());
        run("greed after a negative", "a@1 b@2 c@3", begin("a").notFollowedBy("n").where(is("n")).followedBy("b").where(is("b")).oneOrMore().optional().greedy().followedBy("c").where(is("c")));
        run("group loop", "a@1 b@2 x@3 c@4", Pattern.begin(aThenB()).oneOrMore().followedBy("c").where(is("c")));
        run("first step of a group", "a@1 x@2 a@3", Pattern.begin(begin("a").times(2).consecutive()));
        run("limit of a group", "a@1 b@50", Pattern.begin(aThenB().within(TEN)));
        env.execute();
        RESULTS.forEach((label, lines) -> System.out.println(label + ": " + lines.stream().sorted().toList()));
    }

    static SimpleCondition<String> is(String kind) { return SimpleCondition.of(event -> event.startsWith(kind)); }

    static Pattern<String, String> begin(String kind) { return Pattern.<String>begin(kind).where(is(kind)); }

    static Pattern<String, String> aThenB() { return begin("a").followedBy("b").where(is("b")); }

    static void run(String label, String input, Pattern<String, ?> pattern) {
        RESULTS.put(label, Collections.synchronizedList(new ArrayList<>()));
        CEP.pattern(env.fromData(input.split(" ")).assignTimestampsAndWatermarks(
                WatermarkStrategy.<String>forGenerator(context -> new AfterEach()).withTimestampAssigner((event, none) -> Long.parseLong(event.substring(2)))), pattern)
                .process(new Report(label), Types.VOID);
    }

    static class AfterEach implements WatermarkGenerator<String> {
        @Override public void onEvent(String event, long time, WatermarkOutput out) { out.emitWatermark(new Watermark(time)); }
        @Override public void onPeriodicEmit(WatermarkOutput out) {}
    }

    static class Report extends PatternProcessFunction<String, Void> implements TimedOutPartialMatchHandler<String> {
        final String label;

        Report(String label) { this.label = label; }

        @Override public void processMatch(Map<String, List<String>> match, Context context, Collector<Void> out) { RESULTS.get(label).add("match " + match.values()); }
        @Override public void processTimedOutMatch(Map<String, List<String>> match, Context context) { RESULTS.get(label).add("timeout " + match.values()); }
    }
}
