package dev.headrace.cep.pattern;

import dev.headrace.datastream.functions.Function;

/** Decides whether a step accepts an event, with the events that the partial match has accepted so far in view. */
public abstract class IterativeCondition<T> implements Function {
    private static final long serialVersionUID = 1L;

    protected IterativeCondition() {}

    /** It may be asked about one event many times or not at all, and must not change the event. */
    public abstract boolean filter(T value, Context<T> context) throws Exception;

    /** Valid during one call. */
    public interface Context<T> extends TimeContext {
        /** What the named step has accepted, oldest first, without the event in question. */
        Iterable<T> getEventsForPattern(String name) throws Exception;
    }
}
