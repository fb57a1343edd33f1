package dev.headrace.types;

/**
 * Decides which values of a type are the same key. Unlike {@code hashCode}, which for enums and arrays differs from run
 * to run, the hash is the same in every JVM, so it may route records and place stored state.
 *
 * <p>Implementations accept null and may be shared between threads.
 */
public interface KeyEquivalence<T> {
    int hash(T key);

    boolean equivalent(T first, T second);

    /**
     * A second hash, for a table in which too many keys share one {@link #hash}. Input cannot be crafted to collide
     * without knowing the salt. Of a class with its own {@code equals}, it covers the fields that are seen to be compared.
     */
    long saltedHash(T key, long salt);
}
