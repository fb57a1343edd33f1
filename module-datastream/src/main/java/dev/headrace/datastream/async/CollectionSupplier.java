package dev.headrace.datastream.async;

import java.util.Collection;

/** Works out the results of a request. */
@FunctionalInterface
public interface CollectionSupplier<OUT> {
    Collection<OUT> get() throws Exception;
}
