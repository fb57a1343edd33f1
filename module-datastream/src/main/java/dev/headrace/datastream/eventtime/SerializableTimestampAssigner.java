package dev.headrace.datastream.eventtime;

import java.io.Serializable;

/** A {@link TimestampAssigner} that can be part of a job, usually as a lambda. */
@FunctionalInterface
public interface SerializableTimestampAssigner<T> extends TimestampAssigner<T>, Serializable {}
