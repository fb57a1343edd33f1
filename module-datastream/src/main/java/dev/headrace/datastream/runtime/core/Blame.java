package dev.headrace.datastream.runtime.core;

/** Turns what a part of a task caught into the failure that names that part. */
@FunctionalInterface
public interface Blame {
    OperatorFailure failure(Throwable thrown);
}
