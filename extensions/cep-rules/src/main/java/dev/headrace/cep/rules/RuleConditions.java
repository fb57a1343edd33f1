package dev.headrace.cep.rules;

import dev.headrace.cep.nfa.Condition;
import dev.headrace.cep.pattern.IterativeCondition;
import dev.headrace.types.TypeInformation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The conditions of rules. One that throws does not hold, and the first such failure of a rule is reported. */
final class RuleConditions {
    private final Map<String, Condition> registered;
    private final TypeInformation<?> eventType;
    private final RuleReports reports;
    // Made on first need, since it loads the expression library.
    private @Nullable Expressions expressions;

    RuleConditions(Map<String, Condition> registered, TypeInformation<?> eventType, RuleReports reports) {
        this.registered = registered;
        this.eventType = eventType;
        this.reports = reports;
    }

    RuleParser.Conditions of(Rule rule) {
        return new RuleParser.Conditions() {
            @Override
            public Condition named(String name) {
                Condition condition = registered.get(name);
                if (condition == null) {
                    throw new BadRuleException(
                            "names the condition \"" + name + "\", but the job has only " + registered.keySet());
                }
                return new Contained(condition, rule, name);
            }

            @Override
            public Condition expression(String text, List<String> steps) {
                if (expressions == null) {
                    expressions = new Expressions(eventType);
                }
                return new Contained(expressions.compile(text, steps), rule, text);
            }
        };
    }

    private final class Contained implements Condition {
        private final Condition condition;
        private final Rule rule;
        private final String text;

        Contained(Condition condition, Rule rule, String text) {
            this.condition = condition;
            this.rule = rule;
            this.text = text;
        }

        @Override
        public boolean holds(Object event, IterativeCondition.Context<Object> context) throws InterruptedException {
            try {
                return condition.holds(event, context);
            } catch (InterruptedException cancelled) {
                throw cancelled;
            } catch (Exception e) {
                if (!rule.conditionHasFailed) {
                    rule.conditionHasFailed = true;
                    reports.report(
                            rule,
                            "The condition \"" + text + "\" failed on the event at " + context.timestamp()
                                    + ", and counts as false wherever it does: " + e);
                }
                return false;
            }
        }

        @Override
        public boolean isSimple() {
            return condition.isSimple();
        }
    }
}
