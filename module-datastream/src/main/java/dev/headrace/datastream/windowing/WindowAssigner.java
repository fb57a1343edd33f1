package dev.headrace.datastream.windowing;

import java.io.Serializable;

/** Decides which windows a record belongs to. */
public abstract class WindowAssigner<T, W extends Window> implements Serializable {
    private static final long serialVersionUID = 1L;

    WindowAssigner() {}
}
