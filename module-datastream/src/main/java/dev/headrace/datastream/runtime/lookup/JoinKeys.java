package dev.headrace.datastream.runtime.lookup;

import dev.headrace.datastream.functions.FilterFunction;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.spi.plan.LookupPlan;
import dev.headrace.types.CompositeType;
import dev.headrace.types.TypeInformation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of a lookup join's two sides. */
public final class JoinKeys {
    private JoinKeys() {}

    /** Refuses keys that could never be equal, which would otherwise give a job without results. */
    public static void check(TypeInformation<?> keyType, TypeInformation<?> rowType, List<String> fields) {
        List<TypeInformation<?>> ofStream = KeyForm.ofWhole(keyType).partTypes();
        List<TypeInformation<?>> ofRows = KeyForm.ofFields(rowType, fields).partTypes();
        if (ofStream.size() != ofRows.size()) {
            throw new InvalidProgramException(
                    "The key of a lookup join, %s, has %d parts, but equalTo names %d fields: %s."
                            .formatted(keyType, ofStream.size(), ofRows.size(), fields));
        }
        for (int i = 0; i < ofRows.size(); i++) {
            if (!KeyForm.comparable(ofStream.get(i), ofRows.get(i))) {
                String part = keyType instanceof CompositeType<?> ? "part " + (i + 1) + " of the key" : "the key";
                throw new InvalidProgramException(
                        "In a lookup join, %s is a %s, but the field \"%s\" is a %s. Convert the key in where(...)."
                                .formatted(part, ofStream.get(i), fields.get(i), ofRows.get(i)));
            }
        }
    }

    static KeyForm ofRows(LookupPlan<?> plan) {
        return KeyForm.ofFields(plan.table().rowType(), plan.fields());
    }

    /** The key under which the row is cached, or null if it can never be joined. */
    static <R> @Nullable Object ifWanted(LookupPlan<R> plan, KeyForm rowKey, R row) throws Exception {
        FilterFunction<R> filter = plan.filter();
        return filter == null || filter.filter(row) ? rowKey.keyOf(row) : null;
    }
}
