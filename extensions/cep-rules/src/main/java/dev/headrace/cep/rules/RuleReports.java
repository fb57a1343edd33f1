package dev.headrace.cep.rules;

import dev.headrace.cep.functions.RuleError;
import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.support.Log;
import org.jspecify.annotations.Nullable;

/** Where the faults of rules go: to the side output if something reads it, else to the log. */
record RuleReports(OperatorContext<?> context, @Nullable OutputTag<RuleError> tag) {
    /** For what every subtask finds alike. */
    void reportOnce(String name, long version, String message, String text) {
        if (context.taskInfo().getIndexOfThisSubtask() == 0) {
            report(new RuleError(name, version, message, text.substring(0, Math.min(text.length(), Rule.MAX_LENGTH))));
        }
    }

    void report(Rule rule, String message) {
        report(new RuleError(rule.name, rule.version, message, rule.text));
    }

    private void report(RuleError error) {
        Output<RuleError> side = tag == null ? null : context.sideOutput(tag);
        if (side != null) {
            side.collect(error, TimestampAssigner.NO_TIMESTAMP);
        } else {
            String line = "Rule \"" + error.rule() + "\", version " + error.version() + ": " + error.message();
            Log.warn(line.replaceAll("\\p{Cntrl}+", " "));
        }
    }
}
