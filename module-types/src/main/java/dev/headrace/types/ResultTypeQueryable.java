package dev.headrace.types;

/** A function or source that states the type it produces, so that nothing needs to be extracted. */
public interface ResultTypeQueryable<T> {
    TypeInformation<T> getProducedType();
}
