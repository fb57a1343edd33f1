package dev.headrace.datastream.runtime.monitor;

import dev.headrace.datastream.spi.graph.StreamNode;
import java.time.Duration;
import java.util.Locale;

/** Figures and subjects as people say them. */
final class Words {
    private Words() {}

    static String span(Duration span) {
        if (span.toSeconds() < 1) {
            return span.toMillis() + " ms";
        }
        if (span.toMinutes() < 1) {
            return span.toSeconds() + " s";
        }
        if (span.toHours() < 1) {
            return span.toMinutes() + " min " + span.toSecondsPart() + " s";
        }
        return span.toDays() < 2 ? span.toHours() + " h " + span.toMinutesPart() + " min" : span.toDays() + " days";
    }

    static String count(double count) {
        if (count < 1e3) {
            return String.valueOf(Math.round(count));
        }
        int thousands = (int) Math.min(3, Math.log10(count) / 3);
        return String.format(Locale.ROOT, "%.1f%c", count / Math.pow(1000, thousands), "kMG".charAt(thousands - 1));
    }

    static String percent(double fraction) {
        return Math.round(100 * fraction) + "%";
    }

    static String name(StreamNode operator) {
        return "\"" + operator.name() + "\"";
    }

    /** Subtasks are numbered from 1, as in errors and threads' names. */
    static String name(StreamNode operator, int subtask) {
        return operator.parallelism() == 1
                ? name(operator)
                : name(operator) + " (subtask " + (subtask + 1) + " of " + operator.parallelism() + ")";
    }
}
