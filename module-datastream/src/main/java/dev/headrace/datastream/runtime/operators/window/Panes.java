package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.windowing.TimeWindow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The panes of one key, by window. Most keys have one, which costs no map. */
final class Panes<W, ACC> {
    private static final Comparator<TimeWindow> BY_END =
            Comparator.comparingLong(TimeWindow::getEnd).thenComparingLong(TimeWindow::getStart);

    private @Nullable Pane<W, ACC> only;
    private @Nullable Map<W, Pane<W, ACC>> several;

    @Nullable
    Pane<W, ACC> find(W window) {
        if (several != null) {
            return several.get(window);
        }
        return only != null && only.window.equals(window) ? only : null;
    }

    Pane<W, ACC> findOrAdd(W window) {
        Pane<W, ACC> pane = find(window);
        return pane == null ? add(new Pane<>(window)) : pane;
    }

    private Pane<W, ACC> add(Pane<W, ACC> pane) {
        if (only != null) {
            several = new LinkedHashMap<>(4);
            several.put(only.window, only);
            only = null;
        }
        if (several == null) {
            only = pane;
        } else {
            several.put(pane.window, pane);
        }
        return pane;
    }

    /** The pane must be here. */
    void remove(Pane<W, ACC> pane) {
        only = null;
        if (several != null) {
            several.remove(pane.window);
            if (several.isEmpty()) {
                several = null;
            }
        }
    }

    boolean isEmpty() {
        return only == null && several == null;
    }

    /** A new list with at least the windows that touch this one. All must be time windows, none touching another. */
    @SuppressWarnings("unchecked")
    List<W> sessionsTouching(TimeWindow window) {
        if (several == null) {
            return windows();
        }
        if (!(several instanceof TreeMap<?, ?>)) {
            Map<W, Pane<W, ACC>> sorted = new TreeMap<>((Comparator<W>) BY_END);
            sorted.putAll(several);
            several = sorted;
        }
        List<W> touching = new ArrayList<>();
        W earliest = (W) new TimeWindow(Long.MIN_VALUE, window.getStart());
        for (W session : ((TreeMap<W, ?>) several).tailMap(earliest).keySet()) {
            if (!window.intersects((TimeWindow) session)) {
                break;
            }
            touching.add(session);
        }
        return touching;
    }

    Collection<Pane<W, ACC>> all() {
        if (several != null) {
            return several.values();
        }
        return only == null ? List.of() : List.of(only);
    }

    /** A new list. */
    List<W> windows() {
        List<W> windows = new ArrayList<>(several == null ? List.of() : several.keySet());
        if (only != null) {
            windows.add(only.window);
        }
        return windows;
    }
}
