package dev.headrace.datastream.runtime.clock;

/** A trigger's context that knows by which time its window ends. */
public interface WindowClock {
    boolean endsInEventTime();
}
