package dev.headrace.datastream.spi.backend.format;

import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.state.IncompatibleStateException;
import java.io.IOException;
import java.util.List;

/** What a restore would do with one piece of stored state. The reason is a sentence, or empty if nothing changes. */
public record Assessment(Verdict verdict, String reason) {
    public enum Verdict {
        SAME,
        MIGRATES,
        REFUSED,
        /** It is kept as it is, and judged when a function asks for it. */
        NOT_ASKED_FOR
    }

    /** Judges the stored state against the one of the formats that bears its name. */
    public static Assessment of(StateHeader stored, List<StateFormat> askedFor) {
        try {
            StateKind kind = StateKind.of(stored);
            for (StateFormat format : askedFor) {
                if (format.claims(stored)) {
                    return format.readingOf(stored).migrates()
                            ? new Assessment(Verdict.MIGRATES, format.contrastWith(stored))
                            : new Assessment(Verdict.SAME, "");
                }
                for (StateFormat former : format.predecessors()) {
                    if (former.claims(stored)) {
                        var unused = former.readingOf(stored);
                        return new Assessment(Verdict.MIGRATES, "this release stores it entry by entry.");
                    }
                }
            }
            if (kind.isOperatorsOwn()) {
                throw RestoredKeyedState.unclaimed(stored);
            }
            return kind == StateKind.MARK
                    ? new Assessment(Verdict.SAME, "")
                    : new Assessment(Verdict.NOT_ASKED_FOR, "it is kept until a function asks for it.");
        } catch (IncompatibleStateException e) {
            return new Assessment(Verdict.REFUSED, e.reason());
        } catch (IOException e) {
            return new Assessment(Verdict.REFUSED, String.valueOf(e.getMessage()));
        }
    }
}
