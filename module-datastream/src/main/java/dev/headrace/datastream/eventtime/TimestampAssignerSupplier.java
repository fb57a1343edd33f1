package dev.headrace.datastream.eventtime;

import java.io.Serializable;

/** Makes an assigner for each subtask. */
@FunctionalInterface
public interface TimestampAssignerSupplier<T> extends Serializable {
    TimestampAssigner<T> createTimestampAssigner(Context context);

    static <T> TimestampAssignerSupplier<T> of(SerializableTimestampAssigner<T> assigner) {
        return context -> assigner;
    }

    /** Where the assigner will run. */
    interface Context {}
}
