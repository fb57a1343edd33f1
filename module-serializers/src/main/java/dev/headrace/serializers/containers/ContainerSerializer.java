package dev.headrace.serializers.containers;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.ClassFinder;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.InvalidTypesException;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** What collections and maps share: a {@link ContainerKind}, its trait if it has one, and the size. */
abstract class ContainerSerializer<T> extends BuiltinSerializer<T> {
    private static final long serialVersionUID = 1L;

    private static final int NO_TRAIT = 0;
    private static final int IGNORING_CASE = 1;
    private static final int NATURAL_ORDER = 2;
    private static final int REVERSE_ORDER = 3;
    private static final int COMPARATOR = 4;
    private static final int REVERSED_COMPARATOR = 5;
    private static final int DECLARED_ENUM = 6;
    private static final int NAMED_ENUM = 7;
    private static final int CAPACITY = 8;
    private static final int ACCESS_ORDER = 9;

    private static final Class<?> REVERSED =
            Collections.reverseOrder(String.CASE_INSENSITIVE_ORDER).getClass();

    private final Class<?> declaredElement;
    private final transient ClassFinder classes;

    ContainerSerializer(SerializerContext context) {
        super(context);
        declaredElement = type.getTypeArguments().isEmpty()
                ? Object.class
                : type.getTypeArguments().get(0).getTypeClass();
        classes = context.newClassFinder();
    }

    /** Writes all that precedes the elements, and says whether any follow. */
    final boolean writeHeader(@Nullable Object container, int size, DataOutputView target) throws IOException {
        if (container == null) {
            writeNull(target);
            return false;
        }
        ContainerKind kind = ContainerKind.of(container);
        target.write(kind.tag());
        if (kind == ContainerKind.FOREIGN) {
            foreign().serialize(container, target);
            return false;
        }
        if (kind.hasTrait()) {
            writeTrait(kind.traitOf(container, declaredElement), target);
        }
        writeSize(size, target);
        return true;
    }

    /** Reads the rest of a value that starts with {@code tag}. */
    @SuppressWarnings("unchecked")
    final T read(int tag, DataInputView source) throws IOException {
        if (tag == 0) {
            return orNull(null);
        }
        ContainerKind kind = kind(tag);
        if (kind == ContainerKind.FOREIGN) {
            return (T) foreign().deserialize(source);
        }
        try {
            Object trait = kind.hasTrait() ? readTrait(source, true) : null;
            int size = readSize(source, 1);
            T container = (T) kind.create(size, trait);
            if (readElements(kind, container, size, source) != size) {
                throw new MalformedDataException(
                        "The data is corrupt, or elements of a " + type + " that were distinct are now equal.");
            }
            return container;
        } catch (RuntimeException e) {
            throw rejected(e);
        }
    }

    /** Fills the container and returns the size that it then has. */
    abstract int readElements(ContainerKind kind, T container, int size, DataInputView source) throws IOException;

    abstract void skipElement(DataInputView source) throws IOException;

    abstract void copyElements(ContainerKind kind, T from, T to);

    @Override
    public final void skip(DataInputView source) throws IOException {
        int tag = source.readByte();
        if (tag == ContainerKind.FOREIGN.tag()) {
            foreign().skip(source);
        } else if (tag != 0) {
            if (kind(tag).hasTrait()) {
                readTrait(source, false);
            }
            for (int left = readSize(source, 1); left > 0; left--) {
                skipElement(source);
            }
        }
    }

    @SuppressWarnings("unchecked")
    final T copyOf(@Nullable T container, int size) {
        if (container == null) {
            return orNull(null);
        }
        ContainerKind kind = ContainerKind.of(container);
        if (kind == ContainerKind.FOREIGN) {
            return (T) foreign().copy(container);
        }
        T copy = (T) kind.create(size, kind.traitOf(container, declaredElement));
        copyElements(kind, container, copy);
        return copy;
    }

    /** Throws unless as many elements were found as the container's size promised. */
    final void requireUnchanged(int missing) {
        if (missing != 0) {
            throw new InvalidTypesException(
                    "Cannot serialize " + context.path() + ": it changed meanwhile, or holds equal elements twice.");
        }
    }

    private ContainerKind kind(int tag) throws MalformedDataException {
        ContainerKind kind = ContainerKind.withTag(tag);
        if (kind == null || !kind.fits(type.getTypeClass())) {
            throw corrupt("kind number", tag);
        }
        return kind;
    }

    private BuiltinSerializer<Object> foreign() {
        return context.selfDescribing(type);
    }

    private BuiltinSerializer<Object> comparators() {
        return context.selfDescribing(new GenericTypeInfo<>(Comparator.class));
    }

    private void writeTrait(@Nullable Object trait, DataOutputView target) throws IOException {
        if (trait instanceof Comparator<?> comparator) {
            writeComparator(comparator, target);
        } else if (trait instanceof Integer capacity) {
            target.write(CAPACITY);
            target.writeInt(capacity);
        } else if (trait instanceof Class<?> enumClass && enumClass != declaredElement) {
            classes.remember(enumClass);
            target.write(NAMED_ENUM);
            target.writeString(enumClass.getName());
        } else {
            target.write(trait == null ? NO_TRAIT : trait instanceof Class<?> ? DECLARED_ENUM : ACCESS_ORDER);
        }
    }

    private void writeComparator(Comparator<?> comparator, DataOutputView target) throws IOException {
        if (comparator == String.CASE_INSENSITIVE_ORDER) {
            target.write(IGNORING_CASE);
        } else if (comparator == Comparator.naturalOrder()) {
            target.write(NATURAL_ORDER);
        } else if (comparator == Comparator.reverseOrder()) {
            target.write(REVERSE_ORDER);
        } else if (comparator.getClass().isHidden()) {
            throw new InvalidTypesException(
                    "Cannot serialize " + context.path()
                            + ": its order comes from a lambda, which cannot be stored. Make the comparator a record, an enum or a named class.");
        } else if (comparator.getClass() == REVERSED) {
            target.write(REVERSED_COMPARATOR);
            writeComparator(comparator.reversed(), target);
        } else {
            target.write(COMPARATOR);
            comparators().serialize(comparator, target);
        }
    }

    private @Nullable Object readTrait(DataInputView source, boolean wanted) throws IOException {
        int tag = source.readByte();
        boolean reversed = tag == REVERSED_COMPARATOR;
        if (reversed) {
            tag = source.readByte();
        }
        Object trait = switch (tag) {
            case NO_TRAIT -> null;
            case IGNORING_CASE -> String.CASE_INSENSITIVE_ORDER;
            case NATURAL_ORDER -> Comparator.naturalOrder();
            case REVERSE_ORDER -> Comparator.reverseOrder();
            case COMPARATOR -> readComparator(source, wanted);
            case DECLARED_ENUM -> declaredElement;
            case NAMED_ENUM -> readEnumClass(source, wanted);
            case CAPACITY -> source.readInt();
            case ACCESS_ORDER -> true;
            default -> throw corrupt("trait number", tag);
        };
        return (reversed && wanted) ? Collections.reverseOrder((Comparator<?>) trait) : trait;
    }

    private @Nullable Object readComparator(DataInputView source, boolean wanted) throws IOException {
        if (wanted) {
            return comparators().deserialize(source);
        }
        comparators().skip(source);
        return null;
    }

    private @Nullable Object readEnumClass(DataInputView source, boolean wanted) throws IOException {
        String name = String.valueOf(source.readString());
        return wanted ? classes.find(name, Enum.class, declaredElement) : null;
    }
}
