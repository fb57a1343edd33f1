package dev.headrace.serializers.evolution;

import static java.util.Objects.requireNonNull;

import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.encoded.EncodedSerializer;
import dev.headrace.serializers.habits.Reflection;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.Types;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Makes a sound value of a Protobuf or Avro object that was rebuilt from its Java fields, as release 1 stored it. */
final class Adoption {
    private static final int BITS_PER_FIELD = Integer.SIZE;

    private Adoption() {}

    /** Throws {@link InvalidTypesException} if the class has changed so that the stored fields cannot be understood. */
    static UnaryOperator<Object> of(EncodedTypeInfo<?> type, List<String> storedLabels, SerializerContext context) {
        Class<?> owner = type.getTypeClass();
        List<String> stored = storedLabels.stream().map(FieldMatching::nameIn).toList();
        EncodedSerializer current = (EncodedSerializer) context.part(type, "");
        if (type.getLibrary() == EncodedTypeInfo.Library.AVRO
                || Reflection.method(owner, "getDefaultInstance") == null) {
            Consumer<Object> defaults = current.encoding().defaultsBeyond(Set.copyOf(stored));
            return rebuilt -> {
                defaults.accept(rebuilt);
                return rebuilt;
            };
        }
        List<Field> fields = Reflection.instanceFields(owner);
        List<Field> memos = fields.stream()
                .filter(field -> field.getName().toLowerCase(Locale.ROOT).contains("memoized"))
                .toList();
        Consumer<Object> presence = presence(owner, fields, stored);
        Object unused = blank(owner);

        return message -> {
            memos.forEach(memo -> Reflection.set(memo, message, Reflection.get(memo, unused)));
            presence.accept(message);
            return current.throughBytes(message);
        };
    }

    private static Object blank(Class<?> owner) {
        return requireNonNull(Reflection.call(((PojoTypeInfo<?>) Types.POJO(owner, Map.of())).getConstructor(), null));
    }

    /**
     * A message numbers the bits that say which fields are set in the order of those fields. So a field that was added
     * has moved the bits after it, and where the bit of a removed one was is not known.
     */
    private static Consumer<Object> presence(Class<?> owner, List<Field> fields, List<String> stored) {
        List<String> names = fields.stream().map(Field::getName).toList();
        if (stored.containsAll(names) && names.containsAll(stored)) {
            return message -> {};
        }
        for (String name : stored) {
            if (name.endsWith("_") && !names.contains(name) && stored.contains("bitField0_")) {
                throw new InvalidTypesException("It was stored by its Java fields, of which " + name + " is gone, so "
                        + "which of the others were set is not known. Restore it once with the class as it was.");
            }
        }
        List<Field> words = new ArrayList<>();
        for (int word = 0; names.contains("bitField" + word + "_"); word++) {
            words.add(fields.get(names.indexOf("bitField" + word + "_")));
        }
        List<Integer> moved = new ArrayList<>();
        guardedFields(owner, words).forEach((bit, name) -> {
            if (stored.contains(name) && stored.contains("bitField0_")) {
                moved.add(bit);
            }
        });
        return message -> {
            BitSet before = bitsOf(message, words);
            BitSet after = new BitSet();
            for (int bit = 0; bit < moved.size(); bit++) {
                after.set(moved.get(bit), before.get(bit));
            }
            setBits(message, words, after);
        };
    }

    /** For each of today's bits the Java field that it is about, found by setting the bit and asking the message. */
    private static Map<Integer, String> guardedFields(Class<?> owner, List<Field> words) {
        List<Method> questions = Arrays.stream(owner.getDeclaredMethods())
                .filter(method -> method.getName().startsWith("has")
                        && method.getParameterCount() == 0
                        && method.getReturnType() == boolean.class)
                .toList();
        Map<Integer, String> guarded = new TreeMap<>();
        Object probe = blank(owner);
        for (int bit = 0; bit < words.size() * BITS_PER_FIELD; bit++) {
            BitSet bits = new BitSet();
            bits.set(bit);
            setBits(probe, words, bits);
            for (Method question : questions) {
                if (Objects.equals(Reflection.call(question, probe), true)) {
                    String name = question.getName().substring("has".length());
                    guarded.put(bit, Character.toLowerCase(name.charAt(0)) + name.substring(1) + "_");
                }
            }
        }
        return guarded;
    }

    private static BitSet bitsOf(Object message, List<Field> words) {
        BitSet bits = new BitSet();
        for (int bit = 0; bit < words.size() * BITS_PER_FIELD; bit++) {
            int word = (Integer) requireNonNull(Reflection.get(words.get(bit / BITS_PER_FIELD), message));
            bits.set(bit, (word >>> (bit % BITS_PER_FIELD) & 1) != 0);
        }
        return bits;
    }

    private static void setBits(Object message, List<Field> words, BitSet bits) {
        for (int word = 0; word < words.size(); word++) {
            long[] value =
                    bits.get(word * BITS_PER_FIELD, (word + 1) * BITS_PER_FIELD).toLongArray();
            Reflection.set(words.get(word), message, value.length == 0 ? 0 : (int) value[0]);
        }
    }
}
