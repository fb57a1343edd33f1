package dev.headrace.serializers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.Row;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.tuple.Tuple2;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KeysTest {
    enum Color {
        RED
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Wrapped(Color color, byte[] bytes, Set<Color> set) {}

    static class Own {
        String name = "a";
        Color color = Color.RED;
        long ignored;

        @Override
        public boolean equals(Object other) {
            return other instanceof Own that && name.equals(that.name) && color == that.color;
        }

        @Override
        public int hashCode() {
            return Objects.hash(name, color);
        }
    }

    static class Odd extends Own {
        @Override
        public boolean equals(Object other) {
            return other instanceof Odd that && name.equalsIgnoreCase(that.name) && color == that.color;
        }

        @Override
        public int hashCode() {
            return Objects.hash(name.toLowerCase(Locale.ROOT), color);
        }
    }

    static class Base {}

    static class Derived extends Base {
        int id;
    }

    private static Wrapped wrapped() {
        return new Wrapped(Color.RED, new byte[] {1}, Set.of(Color.RED));
    }

    @Test
    void enumsAndArraysHashByContent() {
        KeyEquivalence<Wrapped> keys = TypeInformation.of(Wrapped.class).createKeyEquivalence();

        assertThat(keys.equivalent(wrapped(), wrapped())).isTrue();
        assertThat(keys.hash(wrapped())).isEqualTo(("RED".hashCode() * 31 + 32) * 31 + "RED".hashCode());
    }

    @Test
    void erasedKeysHashAsTheirOwnClassesDo() {
        KeyEquivalence<Object> keys = TypeInformation.of(Object.class).createKeyEquivalence();
        for (Object key : List.of("a", 1, -5L, Tuple2.of("a", 1L), List.of(1, 2))) {
            assertThat(keys.hash(key)).isEqualTo(key.hashCode());
        }
        assertThat(keys.equivalent(1, 1L)).isFalse();
        assertThat(keys.equivalent(Row.of(Color.RED), Row.of(Color.RED))).isTrue();
        assertThat(keys.equivalent(Map.of(1, 2), Map.of(1, 3))).isFalse();
    }

    @Test
    void anOwnHashCodeOverAnEnumIsReplacedWhereThatIsSafe() {
        KeyEquivalence<Own> keys = TypeInformation.of(Own.class).createKeyEquivalence();
        Own other = new Own();
        other.ignored = 1;

        assertThat(keys.equivalent(new Own(), other)).isTrue();
        assertThat(keys.hash(other)).isEqualTo(keys.hash(new Own())).isNotEqualTo(other.hashCode());
        assertThatThrownBy(TypeInformation.of(Odd.class)::createKeyEquivalence)
                .hasMessageContaining("may differ between JVMs");
    }

    @Test
    void theFieldsOfASubclassCount() {
        Derived other = new Derived();
        other.id = 1;

        assertThat(TypeInformation.of(Base.class).createKeyEquivalence().equivalent(new Derived(), other))
                .isFalse();
    }
}
