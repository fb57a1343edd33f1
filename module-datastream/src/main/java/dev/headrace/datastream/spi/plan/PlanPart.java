package dev.headrace.datastream.spi.plan;

import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.functions.Function;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.types.TypeInformation;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A description of an operator, or of a part of one. It is data: it holds the user's objects, and never runs them. */
public interface PlanPart extends Serializable {
    /** What it holds, other descriptions included, but for numbers and flags that choose no class. */
    List<@Nullable Object> parts();

    /** The user's functions, sources and sinks, whose classes tell the operator from others in an edited job. */
    default void addIdentity(List<Object> code) {
        for (Object part : parts()) {
            if (part instanceof PlanPart nested) {
                nested.addIdentity(code);
            } else if ((part instanceof Function && !(part instanceof KeySelector))
                    || part instanceof Source
                    || part instanceof Sink) {
                code.add(part);
            }
        }
    }

    /** Appends the names of the classes involved, which are what the JIT's type profiles depend on. */
    default void addCodeKey(StringBuilder key) {
        key.append(getClass().getName()).append('(');
        for (Object part : parts()) {
            if (part instanceof PlanPart nested) {
                nested.addCodeKey(key);
            } else if (part != null) {
                key.append(
                                part instanceof TypeInformation<?>
                                        ? part
                                        : part.getClass().getName())
                        .append(',');
            }
        }
        key.append(')');
    }
}
