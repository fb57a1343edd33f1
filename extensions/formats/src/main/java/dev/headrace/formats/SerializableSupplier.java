package dev.headrace.formats;

import java.io.Serializable;
import java.util.function.Supplier;

/** Makes, wherever a job runs, an object that cannot itself be serialized, such as a Jackson mapper. */
@FunctionalInterface
public interface SerializableSupplier<T> extends Supplier<T>, Serializable {}
