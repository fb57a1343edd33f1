package dev.headrace.serializers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.File;
import java.io.IOException;
import java.math.MathContext;
import java.math.RoundingMode;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The JDK's classes that name something are values, with no Kryo. */
class IdentifiersTest {
    private static final SerializerConfig NO_KRYO = new SerializerConfig().setGenericTypes(false);

    static Stream<Object> values() throws IOException {
        return Stream.of(
                Currency.getInstance("NOK"),
                Locale.ROOT,
                Locale.forLanguageTag("zh-Hant-TW-u-ca-roc"),
                new Locale("en_US"),
                new Locale("ja", "JP", "JP"),
                new Locale("no", "NO", "NY"),
                new MathContext(7, RoundingMode.DOWN),
                StandardCharsets.UTF_16LE,
                URI.create("HTTP://ann@shop.invalid:80/a%20b?c#d"),
                URI.create("http://shop.invalid/a").toURL(),
                Path.of("a", "..", "b"),
                new File("a/b"),
                InetAddress.getByAddress("shop.invalid", new byte[] {127, 0, 0, 9}),
                Inet6Address.getByAddress(null, new byte[16], 3),
                InetSocketAddress.createUnresolved("shop.invalid", 65_535),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
    }

    @ParameterizedTest
    @MethodSource("values")
    @SuppressWarnings("unchecked")
    void theyComeBackAndAreKeys(Object value) throws IOException {
        for (Class<?> declared : List.of(TypeExtractor.classOf(value), Object.class)) {
            TypeInformation<Object> type = TypeInformation.of((Class<Object>) declared);
            BinaryCodec<Object> codec = BinaryCodec.of(type, NO_KRYO);
            Object back = codec.fromBytes(codec.toBytes(value));
            KeyEquivalence<Object> keys = type.createKeyEquivalence();

            assertThat(back).hasToString(value.toString()).hasSameClassAs(value);
            assertThat(keys.equivalent(value, back)).isTrue();
            assertThat(keys.hash(back)).isEqualTo(keys.hash(value));
        }
    }

    @Test
    void aCurrencyHashesByItsCode() {
        assertThat(TypeInformation.of(Currency.class).createKeyEquivalence().hash(Currency.getInstance("NOK")))
                .isEqualTo("NOK".hashCode());
    }

    @Test
    void kryoKeepsALocalesScript() throws IOException {
        Locale locale = Locale.forLanguageTag("zh-Hant-TW");
        assertThat(Bytes.back(Types.GENERIC(Locale.class), locale)).isEqualTo(locale);
    }
}
