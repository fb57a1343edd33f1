package dev.headrace.datastream.async;

import java.util.Collection;
import java.util.Optional;
import java.util.function.Predicate;

/** The outcomes that call for another attempt. */
public interface AsyncRetryPredicate<OUT> {
    Optional<Predicate<Collection<OUT>>> resultPredicate();

    Optional<Predicate<Throwable>> exceptionPredicate();
}
