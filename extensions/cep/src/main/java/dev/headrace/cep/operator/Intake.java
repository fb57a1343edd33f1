package dev.headrace.cep.operator;

import dev.headrace.cep.functions.EventComparator;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.spi.operator.LateRecords;
import dev.headrace.types.TypeInformation;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How events reach the matcher.
 *
 * @param limit on the partial matches of one pattern and key
 */
public record Intake<K, T>(
        TypeInformation<K> keyType,
        KeySelector<T, K> key,
        TypeInformation<T> type,
        @Nullable EventComparator<T> comparator,
        boolean eventTime,
        LateRecords<T> late,
        int limit)
        implements Serializable {}
