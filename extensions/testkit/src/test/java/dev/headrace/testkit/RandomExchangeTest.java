package dev.headrace.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.types.TypeInformation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Between threads, some values of a type travel as copies and others as bytes. */
class RandomExchangeTest {
    @Property(seed = "5", tries = 40, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    @SuppressWarnings("unchecked")
    void valuesOfAnyTypeCrossWholeAndInOrder(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        TypeInformation<Object> type = (TypeInformation<Object>) RandomTypes.next(random, 3);
        RandomValues values = new RandomValues(Map.of());
        List<Object> sent = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            sent.add(values.next(type, random, i % (RandomValues.LARGEST_SIZE + 1)));
        }

        List<Object> received = StreamExecutionEnvironment.createLocalEnvironment(1)
                .disableOperatorChaining()
                .fromData(sent, type)
                .filter(value -> true)
                .executeAndCollect(sent.size() + 1);

        assertThat(received).hasSameSizeAs(sent);
        for (int i = 0; i < sent.size(); i++) {
            assertThat(SameContent.of(sent.get(i), received.get(i)))
                    .as("value %d of %s", i, type)
                    .isTrue();
        }
    }
}
