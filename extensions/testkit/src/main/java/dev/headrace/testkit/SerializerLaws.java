package dev.headrace.testkit;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.serializers.inspect.Instances;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeComparator;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.TypeSerializerSnapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Checks in one line that a type is safe to send and store: {@code SerializerLaws.check(Order.class)}.
 *
 * <p>Values must come back whole from bytes and from copies, also through a stored snapshot; lengths must be as stated;
 * and where the type has an order or can be a key, objects, bytes, normalized keys and hashes must agree. A broken law
 * is an {@link AssertionError} that names it and shows the value.
 */
public final class SerializerLaws<T> {
    private static final int SAMPLES = 100;
    private static final int KEY_LENGTH = 24;

    private final TypeInformation<T> type;
    private final SerializerConfig config;
    private final TypeSerializer<T> serializer;

    private SerializerLaws(TypeInformation<T> type, SerializerConfig config) {
        this.type = type;
        this.config = config;
        serializer = config.serializerFor(type);
    }

    public static void check(Class<?> type) {
        check(TypeInformation.of(type));
    }

    /** Checks the laws on null and on a hundred random values, the same in every run. */
    @SuppressWarnings("unchecked")
    public static <T> void check(TypeInformation<T> type) {
        RandomValues values = new RandomValues(Map.of());
        Random random = new Random(1);
        List<@Nullable Object> samples = new ArrayList<>();
        samples.add(null);
        for (int i = 0; i < SAMPLES; i++) {
            samples.add(values.next(type, random, i % (RandomValues.LARGEST_SIZE + 1)));
        }
        check(type, (List<T>) samples);
    }

    /** Checks the laws on the given values, for a type of which none can be made up. */
    public static <T> void check(TypeInformation<T> type, List<? extends T> samples) {
        check(type, new SerializerConfig(), samples);
    }

    public static <T> void check(TypeInformation<T> type, SerializerConfig config, List<? extends T> samples) {
        if (samples.isEmpty()) {
            throw new IllegalArgumentException("There are no values to check the laws of " + type + " on.");
        }
        try {
            new SerializerLaws<>(type, config).checkAll(samples);
        } catch (IOException e) {
            throw new AssertionError("A " + type + " does not survive its serializer. " + e.getMessage(), e);
        }
    }

    private void checkAll(List<? extends T> samples) throws IOException {
        for (T value : samples) {
            checkBytes(value);
            checkCopy(value);
        }
        checkSnapshot(samples);
        if (type.isKeyType()) {
            checkKeys(samples);
        }
        for (TypeComparator<T> comparator : comparators()) {
            for (int i = 0; i < samples.size(); i++) {
                checkOrder(comparator, samples.get(i), samples.get(i));
                checkOrder(comparator, samples.get(i), samples.get((i + 1) % samples.size()));
            }
        }
    }

    private void checkBytes(T value) throws IOException {
        DataInputView bytes = bytesOf(value);
        int length = bytes.available();
        require(
                serializer.getLength() == TypeSerializer.VARIABLE_LENGTH || serializer.getLength() == length,
                "every value has the stated length",
                value);
        require(SameContent.of(value, serializer.deserialize(bytes)), "a value comes back whole from its bytes", value);
        require(bytes.available() == 0, "reading consumes what writing wrote", value);
        bytes.rewindTo(0);
        serializer.skip(bytes);
        require(bytes.available() == 0, "skipping consumes what writing wrote", value);
    }

    private void checkCopy(T value) {
        T copy = serializer.copy(value);
        require(SameContent.of(value, copy), "a copy equals its original", value);
        boolean concrete = type.isCustom()
                || type instanceof PojoTypeInfo<?>
                || type.isTupleType()
                || type.getTypeClass().isArray();
        require(
                value == null
                        || copy != value
                        || serializer.isImmutableType()
                        || !concrete
                        || Instances.keepsIdentity(value),
                "a mutable value is not its own copy",
                value);
    }

    private void checkSnapshot(List<? extends T> samples) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(256);
        TypeSerializerSnapshot.writeVersionedSnapshot(out, serializer.snapshotConfiguration());
        ClassLoader loader =
                Objects.requireNonNullElse(type.getTypeClass().getClassLoader(), SerializerLaws.class.getClassLoader());
        TypeSerializerSnapshot<T> stored =
                TypeSerializerSnapshot.readVersionedSnapshot(new DataInputDeserializer(out.getCopyOfBuffer()), loader);
        require(
                !serializer
                        .snapshotConfiguration()
                        .resolveSchemaCompatibility(stored)
                        .isIncompatible(),
                "a serializer accepts its own snapshot",
                type);
        TypeSerializer<T> reader = serializer.readerFor(stored);
        for (T value : samples) {
            require(
                    SameContent.of(value, reader.deserialize(bytesOf(value))),
                    "a value can be read under the stored snapshot",
                    value);
        }
        if (type.isCustom()) {
            TypeSerializer<T> custom = type.createSerializer(config);
            out.clear();
            TypeSerializerSnapshot.writeVersionedSnapshot(out, custom.snapshotConfiguration());
            stored = TypeSerializerSnapshot.readVersionedSnapshot(
                    new DataInputDeserializer(out.getCopyOfBuffer()),
                    custom.getClass().getClassLoader());
            require(
                    custom.snapshotConfiguration()
                            .resolveSchemaCompatibility(stored)
                            .isCompatibleAsIs(),
                    "a serializer accepts its own snapshot",
                    type);
        }
    }

    private void checkKeys(List<? extends T> samples) throws IOException {
        KeyEquivalence<T> keys = type.createKeyEquivalence();
        for (T value : samples) {
            T back = serializer.deserialize(bytesOf(value));
            require(keys.equivalent(value, back), "a key equals itself after a round trip", value);
            require(
                    keys.hash(value) == keys.hash(back) && keys.saltedHash(value, 7) == keys.saltedHash(back, 7),
                    "equal keys have equal hashes",
                    value);
        }
    }

    private List<TypeComparator<T>> comparators() {
        try {
            return List.of(config.comparatorFor(type, true), config.comparatorFor(type, false));
        } catch (InvalidTypesException e) {
            // A type need not have an order.
            return List.of();
        }
    }

    private void checkOrder(TypeComparator<T> comparator, T first, T second) throws IOException {
        List<T> pair = Arrays.asList(first, second);
        int order = Integer.signum(comparator.compare(first, second));
        require(order == -Integer.signum(comparator.compare(second, first)), "an order is antisymmetric", pair);
        require(
                order == Integer.signum(comparator.compareSerialized(bytesOf(first), bytesOf(second))),
                "bytes are in the order of their values",
                pair);
        for (int length : new int[] {1, 3, Long.BYTES, KEY_LENGTH}) {
            byte[] one = new byte[length];
            byte[] other = new byte[length];
            Arrays.fill(other, (byte) 0x5A);
            comparator.putNormalizedKey(first, one, 0, length);
            comparator.putNormalizedKey(second, other, 0, length);
            int byKey = Integer.signum(Arrays.compareUnsigned(one, other));
            require(
                    byKey == order || (byKey == 0 && comparator.isNormalizedKeyPrefixOnly(length)),
                    "normalized keys are in the order of their values",
                    pair);
        }
    }

    private DataInputView bytesOf(T value) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(1);
        serializer.serialize(value, out);
        return new DataInputDeserializer(out.getCopyOfBuffer());
    }

    private void require(boolean holds, String law, @Nullable Object value) {
        if (!holds) {
            throw new AssertionError(
                    type + " breaks the law that " + law + ", for " + Arrays.deepToString(new Object[] {value}) + ".");
        }
    }
}
