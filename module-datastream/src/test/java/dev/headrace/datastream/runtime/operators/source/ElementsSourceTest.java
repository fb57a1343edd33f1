package dev.headrace.datastream.runtime.operators.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.types.TypeInformation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ElementsSourceTest {

    record Move(int from, int to) {}

    record Tagged(String name, Set<String> tags) {
        static Tagged of(String name, String... tags) {
            return new Tagged(name, new LinkedHashSet<>(List.of(tags)));
        }
    }

    private static <T> long fingerprint(Class<T> of, List<T> elements) {
        TypeInformation<T> type = TypeInformation.of(of);
        return new ElementsSource<>(elements, type, type.createSerializer()).inputFingerprint();
    }

    @Test
    void theFingerprintNoticesBytesThatTradePlaces() {
        assertThat(List.of(
                        fingerprint(String.class, List.of("ab", "c")),
                        fingerprint(String.class, List.of("ba", "c")),
                        fingerprint(String.class, List.of("c", "ab")),
                        fingerprint(Long.class, List.of(1L)),
                        fingerprint(Long.class, List.of(256L)),
                        fingerprint(Move.class, List.of(new Move(1, 2))),
                        fingerprint(Move.class, List.of(new Move(2, 1))),
                        fingerprint(Tagged.class, List.of(Tagged.of("ab", "xy"))),
                        fingerprint(Tagged.class, List.of(Tagged.of("ba", "xy"))),
                        fingerprint(Tagged.class, List.of(Tagged.of("ab", "yx"))),
                        fingerprint(Object.class, List.of("ab")),
                        fingerprint(Object.class, List.of("ba"))))
                .doesNotHaveDuplicates();
    }

    @Test
    void theOrderOfASetDoesNotCount() {
        assertThat(fingerprint(Tagged.class, List.of(Tagged.of("a", "x", "y"))))
                .isEqualTo(fingerprint(Tagged.class, List.of(Tagged.of("a", "y", "x"))));
    }
}
