package dev.headrace.datastream;

import dev.headrace.datastream.windowing.SessionWindowTimeGapExtractor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Event-time windows with the default trigger, by brute force: one list of open windows, searched for everything. */
final class WindowModel {
    /** A window as it was when it fired, with its records in order of arrival. */
    record Firing(long key, long start, long end, List<Play> plays) {}

    final List<Firing> firings = new ArrayList<>();
    final List<Play> late = new ArrayList<>();
    private final List<Firing> open = new ArrayList<>();
    private final long lateness;
    private long watermark = Long.MIN_VALUE;

    private WindowModel(long lateness) {
        this.lateness = lateness;
    }

    static WindowModel aligned(List<Play> script, int size, int slide, int offset, long lateness) {
        WindowModel model = new WindowModel(lateness);
        for (Play play : script) {
            boolean taken = false;
            for (long start = play.time() - size + 1; start <= play.time(); start++) {
                if (Math.floorMod(start - offset, slide) == 0) {
                    long wanted = start;
                    taken |= model.add(play, start, start + size, window -> window.start() == wanted);
                }
            }
            model.after(play, taken);
        }
        model.advance(Long.MAX_VALUE);
        return model;
    }

    static WindowModel sessions(List<Play> script, SessionWindowTimeGapExtractor<Play> gap, long lateness) {
        WindowModel model = new WindowModel(lateness);
        for (Play play : script) {
            long end = play.time() + gap.extract(play);
            model.after(
                    play,
                    model.add(play, play.time(), end, window -> window.start() <= end && play.time() <= window.end()));
        }
        model.advance(Long.MAX_VALUE);
        return model;
    }

    private boolean add(Play play, long start, long end, Predicate<Firing> joins) {
        List<Firing> joined = open.stream()
                .filter(window -> window.key() == play.key() && joins.test(window))
                .toList();
        List<Play> plays = new ArrayList<>(List.of(play));
        for (Firing window : joined) {
            start = Math.min(start, window.start());
            end = Math.max(end, window.end());
            plays.addAll(window.plays());
        }
        if (end - 1 + lateness <= watermark) {
            return false;
        }
        plays.sort(Comparator.comparingInt(Play::serial));
        Firing window = new Firing(play.key(), start, end, plays);
        open.removeAll(joined);
        open.add(window);
        if (end - 1 <= watermark) {
            firings.add(window);
        }
        return true;
    }

    private void after(Play play, boolean taken) {
        if (!taken && play.time() + lateness <= watermark) {
            late.add(play);
        }
        advance(Math.max(watermark, play.watermark()));
    }

    private void advance(long time) {
        open.stream()
                .filter(window -> window.end() - 1 > watermark && window.end() - 1 <= time)
                .forEach(firings::add);
        open.removeIf(window -> window.end() - 1 + lateness <= time);
        watermark = time;
    }
}
