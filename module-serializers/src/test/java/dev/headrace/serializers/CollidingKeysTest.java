package dev.headrace.serializers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.TypeInformation;
import java.math.BigInteger;
import java.net.URI;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keys with one {@code hashCode} get different salted hashes, as far as their {@code equals} can be understood. */
@SuppressWarnings({"EqualsGetClass", "EqualsUnsafeCast", "EqualsHashCode", "JavaUtilDate"})
class CollidingKeysTest {
    abstract static class Constant {
        int number;
        String text = "a";
        double real;

        @Override
        public int hashCode() {
            return 1;
        }

        String text() {
            return text;
        }
    }

    static class AsAnIdeWritesIt extends Constant {
        @Override
        public boolean equals(Object other) {
            if (this == other) {
                return true;
            }
            if (other == null || getClass() != other.getClass()) {
                return false;
            }
            AsAnIdeWritesIt that = (AsAnIdeWritesIt) other;
            return number == that.number && Double.compare(that.real, real) == 0 && Objects.equals(text, that.text);
        }
    }

    static class WithGettersAndNulls extends Constant {
        @Override
        public boolean equals(Object other) {
            Constant that = (Constant) other;
            Object mine = text();
            Object theirs = that.text();
            return (mine == null ? theirs == null : mine.equals(theirs)) && real == that.real && number == that.number;
        }
    }

    static class WithAParent extends AsAnIdeWritesIt {
        @Override
        public boolean equals(Object other) {
            return super.equals(other);
        }
    }

    static class IgnoringCase extends Constant {
        @Override
        public boolean equals(Object other) {
            return other instanceof Constant that && text.equalsIgnoreCase(that.text) && number == that.number;
        }
    }

    static class TextOnlyWithoutNumber extends Constant {
        @Override
        public boolean equals(Object other) {
            return other instanceof Constant that && number == that.number && (number != 0 || text.equals(that.text));
        }
    }

    static class EitherWayRound extends Constant {
        int second;

        @Override
        public boolean equals(Object other) {
            return other instanceof EitherWayRound that
                    && ((number == that.number && second == that.second)
                            || (number == that.second && second == that.number));
        }
    }

    record Wrapped(Object part) {}

    private static <T extends Constant> T with(T key, int number, String text) {
        key.number = number;
        key.text = text;
        return key;
    }

    /** Each of these has the hash of every other of its length. */
    private static String collidingText(int n) {
        return Integer.toBinaryString(n | 1 << 10).replace("0", "Aa").replace("1", "BB");
    }

    static Stream<IntFunction<Object>> families() {
        return Stream.of(
                n -> with(new AsAnIdeWritesIt(), 0, collidingText(n)),
                n -> with(new WithGettersAndNulls(), 0, collidingText(n)),
                n -> with(new WithAParent(), n, null),
                n -> with(new IgnoringCase(), n, "a"),
                n -> new Wrapped(with(new AsAnIdeWritesIt(), n, "a")),
                n -> new UUID(n, n),
                n -> Instant.ofEpochSecond(51L * (1_000 - n), n),
                n -> BigInteger.valueOf(((long) n << 32) + 31L * (1_000 - n)),
                n -> new Date(((long) n << 32) | n),
                n -> URI.create("urn:" + collidingText(n).replace("Aa", "0_").replace("BB", "1@")));
    }

    @ParameterizedTest
    @MethodSource("families")
    void collidingKeysSpread(IntFunction<Object> family) {
        KeyEquivalence<Object> keys = TypeInformation.of(Object.class).createKeyEquivalence();
        List<Object> all = IntStream.range(0, 1_000).mapToObj(family).toList();
        assertThat(all.stream().map(keys::hash).distinct().count()).isLessThan(100);
        assertThat(all.stream().map(key -> keys.saltedHash(key, 7)).distinct()).hasSize(1_000);
        assertThat(keys.saltedHash(family.apply(5), 7)).isEqualTo(keys.saltedHash(all.get(5), 7));
    }

    @Test
    void equalKeysNeverDo() {
        WithGettersAndNulls negativeZero = new WithGettersAndNulls();
        negativeZero.real = -0.0;
        EitherWayRound swapped = new EitherWayRound();
        swapped.second = 3;
        KeyEquivalence<Object> keys = TypeInformation.of(Object.class).createKeyEquivalence();
        for (List<?> equal : List.of(
                List.of(with(new IgnoringCase(), 1, "a"), with(new IgnoringCase(), 1, "A")),
                List.of(with(new TextOnlyWithoutNumber(), 1, "a"), with(new TextOnlyWithoutNumber(), 1, "b")),
                List.of(with(new EitherWayRound(), 3, "a"), swapped),
                List.of(new WithGettersAndNulls(), negativeZero),
                List.of(URI.create("file:/a%aa"), URI.create("FILE:///a%AA")))) {
            assertThat(keys.equivalent(equal.get(0), equal.get(1))).isTrue();
            assertThat(keys.saltedHash(equal.get(0), 7)).isEqualTo(keys.saltedHash(equal.get(1), 7));
        }
    }
}
