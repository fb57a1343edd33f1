package dev.headrace.datastream.async;

import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Everyday conditions for {@link AsyncRetryStrategies}. */
public final class RetryPredicates {
    // Raw, since one constant must fit every type of result.
    @SuppressWarnings("rawtypes")
    public static final Predicate EMPTY_RESULT_PREDICATE =
            (Predicate<Collection<?>> & Serializable) Collection::isEmpty;

    public static final Predicate<Throwable> HAS_EXCEPTION_PREDICATE =
            (Predicate<Throwable> & Serializable) Objects::nonNull;

    private RetryPredicates() {}

    /** Holds for a failure that is of this type or has it among its causes. */
    public static Predicate<Throwable> createExceptionTypePredicate(Class<? extends Throwable> type) {
        return (Predicate<Throwable> & Serializable) failure -> {
            Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            for (Throwable cause = failure; cause != null && seen.add(cause); cause = cause.getCause()) {
                if (type.isInstance(cause)) {
                    return true;
                }
            }
            return false;
        };
    }
}
