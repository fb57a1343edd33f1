package dev.headrace.cep.rules;

import static java.util.Objects.requireNonNull;

import dev.headrace.cep.functions.RuleMatch;
import dev.headrace.cep.functions.RuleMatchFunction;
import dev.headrace.cep.nfa.Automaton;
import dev.headrace.cep.nfa.Matcher;
import dev.headrace.cep.nfa.Run;
import dev.headrace.cep.nfa.Runs;
import dev.headrace.cep.nfa.Sequence;
import dev.headrace.cep.operator.Allowance;
import dev.headrace.cep.operator.Intake;
import dev.headrace.cep.operator.Matching;
import dev.headrace.cep.operator.Results;
import dev.headrace.cep.pattern.MalformedPatternException;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.datastream.state.BroadcastState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rules that arrive while the job runs. Every subtask has them all, in broadcast state, as the text in which they came. */
final class RuleMatching<T, OUT> implements Matching<T, RuleProgress> {
    private final OperatorContext<OUT> context;
    private final RuleSettings<T> settings;
    private final RuleMatchFunction<T, OUT> function;
    private final Results<OUT> results;
    private final TypeSerializer<T> serializer;
    private final Allowance allowance;
    private final RuleReports reports;
    private final RuleConditions conditions;
    private final RuleBook book = new RuleBook();
    private final BroadcastState<String, Tuple2<Long, String>> stored;
    // For a rule that the key has no partial match of; most events start none.
    private Runs spare = new Runs();

    private RuleMatching(RulePlan<T, OUT> plan, OperatorContext<OUT> context, Intake<?, T> intake, Results<OUT> results)
            throws Exception {
        this.context = context;
        this.results = results;
        settings = plan.settings();
        function = context.manage(plan.function());
        Set<Object> functions = Collections.newSetFromMap(new IdentityHashMap<>());
        settings.conditions().values().forEach(condition -> condition.addFunctionsTo(functions));
        functions.forEach(context::manage);
        serializer = context.serializer(intake.type());
        allowance = new Allowance(intake.limit(), context.taskInfo().getNumberOfParallelSubtasks());
        reports = new RuleReports(context, settings.errors());
        conditions = new RuleConditions(settings.conditions(), intake.type(), reports);
        stored = context.state()
                .operatorStates()
                .getBroadcastState(new MapStateDescriptor<>(
                        "rules", Types.STRING, Types.<Tuple2<Long, String>>TUPLE(Types.LONG, Types.STRING)));
    }

    static <T, OUT> Plan<T, OUT> plan(RuleSettings<T> settings, RuleMatchFunction<T, OUT> function) {
        return new RulePlan<>(settings, function);
    }

    private record RulePlan<T, OUT>(RuleSettings<T> settings, RuleMatchFunction<T, OUT> function)
            implements Plan<T, OUT> {
        @Override
        public Matching<T, ?> create(OperatorContext<OUT> context, Intake<?, T> intake, Results<OUT> results)
                throws Exception {
            return new RuleMatching<>(this, context, intake, results);
        }
    }

    @Override
    public StateShape shape(StateShape events) {
        return StateShape.of(RuleProgress.LAYOUT, StateShape.of(Runs.LAYOUT, events));
    }

    @Override
    public RuleProgress newProgress() {
        return new RuleProgress();
    }

    /** A stored rule that no longer suits the job, such as one that names a field that is gone, matches nothing. */
    @Override
    public void open() throws Exception {
        for (Map.Entry<String, Tuple2<Long, String>> entry : stored.immutableEntries()) {
            JsonObject json = JsonObject.parse(entry.getValue().f1);
            Rule rule = new Rule(
                    json.text("name"),
                    json.number("version", 1, Long.MAX_VALUE),
                    entry.getValue().f1,
                    entry.getValue().f0);
            try {
                compile(rule, json);
            } catch (BadRuleException | MalformedPatternException e) {
                reports.reportOnce(
                        rule.name,
                        rule.version,
                        "The restored rule no longer suits the job: " + e.getMessage(),
                        rule.text);
            }
            book.add(rule);
        }
    }

    @Override
    public void change(@Nullable String record, long timestamp, long earliest) throws Exception {
        String text = record == null ? "" : (record.startsWith("\uFEFF") ? record.substring(1) : record).strip();
        if (text.isEmpty()) {
            return;
        }
        long from = settings.timed() ? Math.max(earliest, Times.require(timestamp)) : earliest;
        String name = "";
        long version = 0;
        try {
            if (text.length() > Rule.MAX_LENGTH) {
                throw new BadRuleException(
                        "The rule has " + text.length() + " characters; the limit is " + Rule.MAX_LENGTH + ".");
            }
            JsonObject json = JsonObject.parse(text);
            name = json.text("name");
            version = json.number("version", 1, Long.MAX_VALUE);
            admit(new Rule(name, version, text, from), json);
        } catch (BadRuleException | MalformedPatternException e) {
            reports.reportOnce(name, version, String.valueOf(e.getMessage()), text);
        }
    }

    private void admit(Rule rule, JsonObject json) throws Exception {
        Rule same = book.find(rule.id);
        if (same != null) {
            if (!JsonObject.parse(same.text).equals(json)) {
                throw new BadRuleException(
                        "This version has come before, with other content. Give the change a higher one.");
            }
            return;
        }
        book.requireCurrent(rule);
        if (!json.flag("remove")) {
            book.requireRoom(rule);
        }
        compile(rule, json);
        book.add(rule);
        stored.put(rule.id, Tuple2.of(rule.from, rule.text));
    }

    private void compile(Rule rule, JsonObject json) {
        if (!json.flag("remove")) {
            Sequence pattern = RuleParser.parse(json, conditions.of(rule));
            rule.matcher = new Matcher(Automaton.of(pattern, Rule.MAX_EDGES), context.mailbox(), new Listener(rule));
            rule.window = pattern.window();
        }
    }

    @Override
    public void offer(RuleProgress progress, T event, long time) throws Exception {
        List<Rule> rules = book.matching();
        for (int i = 0; i < rules.size(); i++) {
            Rule rule = rules.get(i);
            if (rule.from <= time && time < rule.to) {
                offer(rule, progress.runsByRuleId, event, time);
            }
        }
    }

    private void offer(Rule rule, Map<String, Runs> runsByRuleId, T event, long time) throws Exception {
        Runs runs = runsByRuleId.getOrDefault(rule.id, spare);
        boolean isNew = runs.isEmpty();
        String excess = allowance.offer(requireNonNull(rule.matcher), runs, event, time);
        if (excess != null) {
            reports.report(rule, "One key's partial matches were dropped at " + time + ". The rule " + excess);
        }
        if (isNew && !runs.isEmpty()) {
            runsByRuleId.put(rule.id, runs);
            spare = new Runs();
        } else if (!isNew && runs.isEmpty()) {
            runsByRuleId.remove(rule.id);
        }
    }

    @Override
    public void passTime(RuleProgress progress, long time) throws Exception {
        for (Iterator<Map.Entry<String, Runs>> entries =
                        progress.runsByRuleId.entrySet().iterator();
                entries.hasNext(); ) {
            Map.Entry<String, Runs> entry = entries.next();
            Rule rule = book.find(entry.getKey());
            Runs runs = entry.getValue();
            int before = runs.weight();
            if (rule == null || rule.matcher == null) {
                runs.clear();
            } else {
                rule.matcher.passTime(runs, Math.min(time, rule.to));
                if (time >= rule.to) {
                    rule.matcher.abandon(runs, time);
                }
            }
            allowance.changed(before, runs.weight());
            if (runs.isEmpty()) {
                entries.remove();
            }
        }
    }

    @Override
    public void timePassed(long time) throws Exception {
        // In batch mode, time starts again for the next key.
        if (!context.config().isBatch()) {
            for (Rule forgotten : book.forgetUpTo(time)) {
                stored.remove(forgotten.id);
            }
        }
    }

    private final class Listener implements Matcher.Listener {
        private final Rule rule;

        Listener(Rule rule) {
            this.rule = rule;
        }

        @Override
        public void matched(Run match, long time) throws Exception {
            function.processMatch(matchOf(match, time), results.at(time));
        }

        @Override
        public void timedOut(Run partialMatch, long deadline) {
            if (settings.timeouts() != null) {
                results.at(deadline);
                results.output(settings.timeouts(), matchOf(partialMatch, deadline));
            }
        }

        private RuleMatch<T> matchOf(Run run, long time) {
            return new RuleMatch<>(
                    rule.name, rule.version, requireNonNull(rule.matcher).eventsOf(run, serializer), time);
        }
    }
}
