package dev.headrace.datastream.runtime.operators.window;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.runtime.state.Scattered;
import dev.headrace.datastream.windowing.TimeWindow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The panes of one key, by window. A few are linked to each other, newest first, which costs no map. */
final class Panes<W, ACC> implements Scattered {
    private static final int MOST_LINKED = 12;
    private static final Comparator<TimeWindow> BY_END =
            Comparator.comparingLong(TimeWindow::getEnd).thenComparingLong(TimeWindow::getStart);

    private @Nullable Pane<W, ACC> newest;
    private int linked;
    private @Nullable Map<W, Pane<W, ACC>> many;

    @Nullable
    Pane<W, ACC> find(W window) {
        for (Pane<W, ACC> pane = newest; pane != null; pane = pane.older) {
            if (pane.window.equals(window)) {
                return pane;
            }
        }
        return many == null ? null : many.get(window);
    }

    Pane<W, ACC> findOrAdd(W window) {
        Pane<W, ACC> pane = find(window);
        return pane == null ? add(new Pane<>(window)) : pane;
    }

    private Pane<W, ACC> add(Pane<W, ACC> pane) {
        if (linked == MOST_LINKED) {
            moveTo(new LinkedHashMap<>());
        }
        if (many == null) {
            pane.older = newest;
            newest = pane;
            linked++;
        } else {
            many.put(pane.window, pane);
        }
        return pane;
    }

    private void moveTo(Map<W, Pane<W, ACC>> map) {
        for (Pane<W, ACC> pane : all()) {
            pane.older = null;
            map.put(pane.window, pane);
        }
        many = map;
        newest = null;
        linked = 0;
    }

    /** The pane must be here. */
    @SuppressWarnings("ReferenceEquality")
    void remove(Pane<W, ACC> pane) {
        if (many != null) {
            many.remove(pane.window);
            many = many.isEmpty() ? null : many;
            return;
        }
        linked--;
        if (newest == pane) {
            newest = pane.older;
            return;
        }
        for (Pane<W, ACC> newer = newest; newer != null; newer = newer.older) {
            if (newer.older == pane) {
                newer.older = pane.older;
            }
        }
    }

    boolean isEmpty() {
        return newest == null && many == null;
    }

    /** A new list with at least the windows that touch this one. All must be time windows, none touching another. */
    @SuppressWarnings("unchecked")
    List<W> sessionsTouching(TimeWindow window) {
        if (many == null && linked <= 1) {
            return windows();
        }
        if (!(many instanceof TreeMap<?, ?>)) {
            moveTo(new TreeMap<>((Comparator<W>) BY_END));
        }
        List<W> touching = new ArrayList<>();
        W earliest = (W) new TimeWindow(Long.MIN_VALUE, window.getStart());
        for (W session :
                ((TreeMap<W, ?>) requireNonNull(many)).tailMap(earliest).keySet()) {
            if (!window.intersects((TimeWindow) session)) {
                break;
            }
            touching.add(session);
        }
        return touching;
    }

    /** Oldest first, unless they are sessions. */
    Collection<Pane<W, ACC>> all() {
        if (many != null) {
            return many.values();
        }
        List<Pane<W, ACC>> panes = new ArrayList<>(linked);
        for (Pane<W, ACC> pane = newest; pane != null; pane = pane.older) {
            panes.add(pane);
        }
        Collections.reverse(panes);
        return panes;
    }

    /** A new list. */
    List<W> windows() {
        List<W> windows = new ArrayList<>();
        for (Pane<W, ACC> pane : all()) {
            windows.add(pane.window);
        }
        return windows;
    }

    @Override
    public int depth() {
        return 2;
    }

    @Override
    public int touch(int distance) {
        if (distance == 1 || newest == null) {
            return Scattered.touch(newest);
        }
        return Scattered.touch(newest.contents) + Scattered.touch(newest.state) + Scattered.touch(newest.older);
    }
}
