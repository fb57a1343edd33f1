package dev.headrace.cep.pattern;

/** The time of the event or match at hand. */
public interface TimeContext {
    /** In event time, the timestamp; in processing time, when the event arrived. */
    long timestamp();

    long currentProcessingTime();
}
