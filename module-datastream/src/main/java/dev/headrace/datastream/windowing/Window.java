package dev.headrace.datastream.windowing;

/** A group of records that are evaluated together. Equal windows are the same window. */
public abstract class Window {
    protected Window() {}

    /** The last timestamp that belongs to this window. */
    public abstract long maxTimestamp();
}
