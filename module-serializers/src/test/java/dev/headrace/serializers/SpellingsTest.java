package dev.headrace.serializers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.serializers.keys.Spellings;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.math.BigDecimal;
import java.net.URI;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingsTest {

    record Node(String name, Node next) {}

    record Tagged(Node node, Set<String> tags) {}

    record Growing<T>(T value, Growing<List<T>> deeper) {}

    @ParameterizedTest
    @ValueSource(
            classes = {
                String.class,
                BigDecimal.class,
                byte[].class,
                Thread.State.class,
                Node.class,
                Locale.class,
                Currency.class
            })
    void theseHaveOneSpelling(Class<?> owner) {
        TypeInformation<?> type = Types.TUPLE(Types.LONG, TypeInformation.of(owner));
        assertThat(Spellings.isUnique(type)).isTrue();
        assertThat(Spellings.hasFixedOrder(type)).isTrue();
        assertThat(Spellings.causeOfVariety(type)).isNull();
    }

    @ParameterizedTest
    @ValueSource(classes = {Tagged.class, Growing.class, Object.class})
    void theseMayHaveSeveral(Class<?> owner) {
        TypeInformation<?> type = Types.TUPLE(Types.LONG, TypeInformation.of(owner));
        assertThat(Spellings.isUnique(type)).isFalse();
        assertThat(Spellings.hasFixedOrder(type)).isFalse();
        assertThat(Spellings.causeOfVariety(type)).isNotNull();
    }

    @Test
    void equalUrisMayDifferInTheirText() {
        assertThat(URI.create("file:/a")).isEqualTo(URI.create("FILE:///a"));
        assertThat(Spellings.isUnique(TypeInformation.of(URI.class))).isFalse();
        assertThat(Spellings.causeOfVariety(TypeInformation.of(URI.class))).contains("URI");
    }
}
