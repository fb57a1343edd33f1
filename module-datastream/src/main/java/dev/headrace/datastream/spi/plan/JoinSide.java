package dev.headrace.datastream.spi.plan;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.spi.operator.LateRecords;
import dev.headrace.types.TypeInformation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One input of an interval join. */
public record JoinSide<T, K>(KeySelector<T, K> key, TypeInformation<T> type, LateRecords<T> late) implements PlanPart {

    @Override
    public List<@Nullable Object> parts() {
        return Arrays.asList(key, type, late);
    }
}
