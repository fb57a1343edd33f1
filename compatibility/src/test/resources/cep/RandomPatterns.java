// Every random pattern over every input, in one job. It prints "PATTERN INPUT KIND TIMESTAMP EVENTS" for each result.
import dev.headrace.compatibility.cep.Cases;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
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
import org.apache.flink.cep.pattern.conditions.IterativeCondition;
import org.apache.flink.cep.pattern.conditions.SimpleCondition;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;

public class RandomPatterns {
    static final Queue<String> RESULTS = new ConcurrentLinkedQueue<>();

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1).setMaxParallelism(1);
        List<Cases.Event> events = IntStream.range(0, Cases.INPUTS).mapToObj(Cases::input).flatMap(List::stream)
                .sorted(Comparator.comparingLong(Cases.Event::time)).toList();
        DataStream<Cases.Event> keyed = DataStreamUtils.reinterpretAsKeyedStream(
                env.fromData(events).assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Cases.Event>forGenerator(context -> new AfterEach()).withTimestampAssigner((event, none) -> event.time())),
                Cases.Event::input, Types.INT);
        List<Cases.Spec> specs = Cases.patterns(Integer.getInteger("patterns"));
        for (int i = 0; i < specs.size(); i++) {
            Cases.Spec spec = specs.get(i);
            Pattern<Cases.Event, Cases.Event> pattern = build(spec.steps(), skip(spec));
            CEP.pattern(keyed, spec.window() == 0 ? pattern : pattern.within(Duration.ofMillis(spec.window()))).process(new Report(i), Types.VOID);
        }
        env.execute();
        System.out.println(String.join("\n", RESULTS));
    }

    static AfterMatchSkipStrategy skip(Cases.Spec spec) {
        return switch (spec.skip()) {
            case NONE -> AfterMatchSkipStrategy.noSkip();
            case TO_NEXT -> AfterMatchSkipStrategy.skipToNext();
            case PAST_LAST -> AfterMatchSkipStrategy.skipPastLastEvent();
            case TO_FIRST -> AfterMatchSkipStrategy.skipToFirst(spec.skipStep());
            case TO_LAST -> AfterMatchSkipStrategy.skipToLast(spec.skipStep());
        };
    }

    static Pattern<Cases.Event, Cases.Event> build(List<Cases.Step> steps, AfterMatchSkipStrategy skip) {
        Pattern<Cases.Event, Cases.Event> pattern = null;
        for (Cases.Step step : steps) {
            pattern = step.isGroup() ? addGroup(pattern, step, skip) : add(pattern, step, skip).where(condition(step.test()));
            if (step.max() == Cases.Step.MANY) {
                pattern = step.min() == 1 ? pattern.oneOrMore() : pattern.timesOrMore(step.min());
            } else if (step.repeats()) {
                pattern = step.min() == step.max() ? pattern.times(step.min()) : pattern.times(step.min(), step.max());
            }
            if (step.inner() == Cases.Link.NEXT) pattern.consecutive();
            if (step.inner() == Cases.Link.FOLLOWED_BY_ANY) pattern.allowCombinations();
            if (step.optional()) pattern.optional();
            if (step.greedy()) pattern.greedy();
            if (step.until() != null) pattern.until(condition(step.until()));
            if (step.gap() > 0) pattern.within(Duration.ofMillis(step.gap()), WithinType.PREVIOUS_AND_CURRENT);
        }
        return pattern;
    }

    static Pattern<Cases.Event, Cases.Event> add(Pattern<Cases.Event, Cases.Event> before, Cases.Step step, AfterMatchSkipStrategy skip) {
        return before == null ? Pattern.begin(step.name(), skip) : switch (step.link()) {
            case NEXT -> before.next(step.name());
            case FOLLOWED_BY -> before.followedBy(step.name());
            case FOLLOWED_BY_ANY -> before.followedByAny(step.name());
            case NOT_NEXT -> before.notNext(step.name());
            case NOT_FOLLOWED_BY -> before.notFollowedBy(step.name());
        };
    }

    static Pattern<Cases.Event, Cases.Event> addGroup(Pattern<Cases.Event, Cases.Event> before, Cases.Step step, AfterMatchSkipStrategy skip) {
        Pattern<Cases.Event, Cases.Event> group = build(step.group(), AfterMatchSkipStrategy.noSkip());
        return before == null ? Pattern.begin(group, skip) : switch (step.link()) {
            case NEXT -> before.next(group);
            case FOLLOWED_BY -> before.followedBy(group);
            default -> before.followedByAny(group);
        };
    }

    static IterativeCondition<Cases.Event> condition(Cases.Test test) {
        return test.above() == null ? SimpleCondition.of(event -> test.holds(event, List.of())) : new IterativeCondition<>() {
            @Override public boolean filter(Cases.Event event, Context<Cases.Event> context) throws Exception {
                return test.holds(event, context.getEventsForPattern(test.above()));
            }
        };
    }

    static class AfterEach implements WatermarkGenerator<Cases.Event> {
        @Override public void onEvent(Cases.Event event, long time, WatermarkOutput out) { out.emitWatermark(new Watermark(time - 1)); }
        @Override public void onPeriodicEmit(WatermarkOutput out) {}
    }

    static class Report extends PatternProcessFunction<Cases.Event, Void> implements TimedOutPartialMatchHandler<Cases.Event> {
        final int pattern;

        Report(int pattern) { this.pattern = pattern; }

        @Override public void processMatch(Map<String, List<Cases.Event>> match, Context context, Collector<Void> out) { report("match", match, context); }
        @Override public void processTimedOutMatch(Map<String, List<Cases.Event>> match, Context context) { report("timeout", match, context); }

        void report(String kind, Map<String, List<Cases.Event>> match, Context context) {
            Map<String, List<Integer>> indexes = new LinkedHashMap<>();
            match.forEach((step, events) -> indexes.put(step, events.stream().map(Cases.Event::index).toList()));
            RESULTS.add(pattern + " " + match.values().iterator().next().get(0).input() + " " + kind + " " + context.timestamp() + " " + indexes);
        }
    }
}
