package dev.headrace.formats.values;

import static dev.headrace.serializers.binding.RecordBinding.loose;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells which slot a column or key fills. Letter case, spaces, underscores and hyphens may differ, but a slot's exact name
 * outranks its aliases, and those outrank any other spelling.
 */
public final class Names {
    public static final byte EXACT = Byte.MAX_VALUE;

    private static final byte LOOSE = 1;
    private static final Match NONE = new Match(-1, (byte) 0);

    private final List<Slot> slots;
    private final Map<String, Match> exact = new HashMap<>();
    private final Map<String, Match> alike = new HashMap<>();

    /** {@code slot} is -1 for none. Of two that match one slot, the higher rank wins, and equal ranks are ambiguous. */
    public record Match(int slot, byte rank) {}

    /** {@code renamed} has, for some slots, the names that they answer to in place of their own. */
    public Names(List<Slot> slots, Map<String, List<String>> renamed) {
        this.slots = slots;
        Map<String, Match> alikeRenamed = new HashMap<>();
        for (int slot = 0; slot < slots.size(); slot++) {
            List<String> names = renamed.get(slots.get(slot).name());
            if (names == null) {
                add(slots.get(slot).name(), slot, EXACT, false, alike);
            }
            List<String> others = names == null ? slots.get(slot).aliases() : names;
            for (int i = 0; i < others.size(); i++) {
                int rank = names == null ? Math.max(LOOSE + 1, EXACT - 1 - i) : EXACT;
                add(others.get(i), slot, (byte) rank, names != null, names == null ? alike : alikeRenamed);
            }
        }
        alike.putAll(alikeRenamed);
    }

    private void add(String name, int slot, byte rank, boolean outranksOthers, Map<String, Match> spellings) {
        Match earlier = exact.get(name);
        if (earlier == null || outranksOthers || earlier.rank < rank) {
            exact.put(name, new Match(slot, rank));
        }
        spellings.merge(loose(name), new Match(slot, LOOSE), this::oneOf);
    }

    /** Slots that differ only in spelling need their exact names, unless one is the field behind the other. */
    private Match oneOf(Match first, Match second) {
        if (first.slot < 0 || first.slot == second.slot) {
            return first;
        }
        boolean hidden = slots.get(first.slot).hidden();
        return hidden == slots.get(second.slot).hidden() ? NONE : hidden ? first : second;
    }

    public Match of(String name) {
        Match match = exact.get(name);
        return match != null ? match : alike.getOrDefault(loose(name), NONE);
    }
}
