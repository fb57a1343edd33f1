package dev.headrace.datastream.runtime.operators.join;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.spi.operator.LateRecords;
import dev.headrace.types.TypeInformation;
import java.io.Serializable;

/** One input of an interval join. */
public record JoinSide<T, K>(KeySelector<T, K> key, TypeInformation<T> type, LateRecords<T> late)
        implements Serializable {}
