package dev.headrace.kafka.sink;

import java.io.Serializable;
import org.apache.kafka.common.header.Headers;

/** Gives the headers for a record's message. */
@FunctionalInterface
public interface HeaderProvider<T> extends Serializable {
    Headers getHeaders(T element);
}
