package dev.headrace.datastream.runtime.operators.evaluate;

import dev.headrace.datastream.windowing.Window;

/** Turns what a window holds into results, whichever operator keeps the windows. Implementations are templates. */
public interface WindowEvaluator<K, W extends Window, V> {
    /** The results carry the window's last millisecond. */
    void fire(K key, W window, V contents) throws Exception;

    /** The window is being removed. */
    default void clear(K key, W window) throws Exception {}

    /** Called before the windows that the watermark ends are fired. */
    default void watermark(long time) {}
}
