package dev.headrace.memory.model;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** Named parts that must fit in a total. When they do not, it shows the arithmetic. */
final class Sum {
    private final MemorySettings settings;
    private final String totalKey;
    private final Map<String, Long> parts = new LinkedHashMap<>();
    private long bytes;

    /** {@code totalKey} is the setting that gives the total. */
    Sum(MemorySettings settings, String totalKey) {
        this.settings = settings;
        this.totalKey = totalKey;
    }

    long total() {
        return settings.size(totalKey, 0);
    }

    /** What the parts so far leave of the total, which may be negative. */
    long rest() {
        return total() - bytes;
    }

    /** Returns {@code part}. */
    long add(String name, long part) {
        parts.put(name, part);
        bytes += part;
        return part;
    }

    /** The rest, for a part that takes whatever is left. */
    long requireRest() throws Conflict {
        if (rest() < 0) {
            throw conflict(true, "");
        }
        return rest();
    }

    /** The rest, which must be within the bounds of the part that takes it. */
    long requireRestFor(BoundedFraction share) throws Conflict {
        long rest = requireRest();
        if (rest < share.min() || rest > share.max()) {
            boolean small = rest < share.min();
            throw conflict(
                    small,
                    " That leaves %s, but %s.%s is %s."
                            .formatted(
                                    MemorySettings.describe(rest),
                                    share.key(),
                                    small ? "min" : "max",
                                    MemorySettings.describe(small ? share.min() : share.max())));
        }
        return rest;
    }

    long requireSomeRestFor(String part) throws Conflict {
        if (requireRest() == 0) {
            throw conflict(true, " That leaves nothing for " + part + ".");
        }
        return rest();
    }

    void requireNoRest() throws Conflict {
        if (requireRest() > 0) {
            throw conflict(false, " Nothing takes the remaining " + MemorySettings.describe(rest()) + ".");
        }
    }

    private Conflict conflict(boolean tooSmall, String detail) {
        StringJoiner terms = new StringJoiner(" + ");
        parts.forEach((name, part) -> terms.add(name + " " + MemorySettings.describe(part)));
        return new Conflict(
                totalKey,
                tooSmall,
                "%s%s is %s, and must hold %s = %s.%s"
                        .formatted(
                                settings.prefix(),
                                totalKey,
                                MemorySettings.describe(total()),
                                terms,
                                MemorySettings.describe(bytes),
                                detail));
    }
}
