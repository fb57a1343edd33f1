package dev.headrace.types;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A sealed interface or abstract class, whose values are all of known subtypes. */
public sealed class SealedTypeInfo<T> extends TypeInformation<T> permits EitherTypeInfo {
    private static final long serialVersionUID = 1L;

    SealedTypeInfo(Class<T> type, List<? extends TypeInformation<?>> typeArguments) {
        super(type, typeArguments);
    }

    /** The permitted subtypes in the order of their names, with those of sealed subtypes in their place. */
    public final List<TypeInformation<?>> getSubtypes() {
        Map<String, TypeInformation<?>> byName = new TreeMap<>();
        for (Class<?> permitted : getTypeClass().getPermittedSubclasses()) {
            TypeInformation<?> subtype = TypeExtractor.getForSubclass(this, permitted);
            for (TypeInformation<?> leaf :
                    subtype instanceof SealedTypeInfo<?> sealed ? sealed.getSubtypes() : List.of(subtype)) {
                byName.put(leaf.getTypeClass().getName(), leaf);
            }
        }
        return List.copyOf(byName.values());
    }
}
