package dev.headrace.datastream.spi.plan;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.types.TypeInformation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a stream's records are keyed. */
public record Key<T, K>(KeySelector<T, K> selector, TypeInformation<K> type) implements PlanPart {
    @Override
    public List<@Nullable Object> parts() {
        return Arrays.asList(selector, type);
    }
}
