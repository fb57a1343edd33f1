package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.headrace.datastream.connector.DataGeneratorSource;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.types.Types;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** This class is not serializable, as the enclosing object of a function usually is not. */
class CapturesTest {
    private final DataStream<Long> numbers =
            StreamExecutionEnvironment.createLocalEnvironment(1).fromData(1L, 2L);
    private final long offset = Long.parseLong("10");

    private static final class Client {}

    private record Cache(Map<String, List<Object>> pools) implements Serializable {}

    private record Enrich(Cache cache) implements MapFunction<Long, Long> {
        @Override
        public Long map(Long value) {
            return value;
        }
    }

    private String refusalOf(MapFunction<Long, Long> function) {
        return catchThrowableOfType(
                        InvalidProgramException.class,
                        () -> numbers.map(function, Types.LONG).name("enrich").executeAndCollect(5))
                .getMessage();
    }

    @Test
    void theErrorNamesTheOperatorThePathAndTheCures() {
        assertThat(refusalOf(new Enrich(new Cache(Map.of("eu", List.of("spare", new Client()))))))
                .contains(
                        "\"enrich\"",
                        "Enrich.cache.pools[a value][1] is a " + Client.class.getName(),
                        "transient",
                        "SharedHandle");
    }

    @Test
    void capturedVariablesAreNamedAsFarAsJavaKnowsThem() {
        Client client = new Client();
        assertThat(refusalOf(n -> n + client.hashCode()))
                .contains("(a lambda in CapturesTest).(a captured Client) is a");
        assertThat(refusalOf(new MapFunction<>() {
                    @Override
                    public Long map(Long n) {
                        return n + client.hashCode();
                    }
                }))
                .contains("(an anonymous class in CapturesTest).client is a");
    }

    @Test
    void theFunctionInsideASourceIsNamed() {
        Client client = new Client();
        Source<Long, ?> source = new DataGeneratorSource<>(n -> n + client.hashCode(), 1, Types.LONG);
        assertThatThrownBy(() -> numbers.getExecutionEnvironment()
                        .fromSource(source, WatermarkStrategy.noWatermarks(), "ids")
                        .executeAndCollect(1))
                .hasMessageContaining("\"Source: ids\" cannot be copied to its subtasks: (a lambda in CapturesTest)");
    }

    @SuppressWarnings("ClassCanBeStatic")
    private final class Doubling implements MapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public Long map(Long n) {
            return 2 * n;
        }
    }

    @Test
    void innerFunctionsWorkThoughTheirEnclosingInstanceIsNotSerializable() throws Exception {
        long step = offset;
        MapFunction<Long, Long> inner = new Doubling();
        DataStream<Long> results = numbers.map(new Doubling()).map(new RichMapFunction<Long, Long>() {
            @Override
            public Long map(Long n) throws Exception {
                return inner.map(n) + step;
            }
        });
        assertThat(results.executeAndCollect(5)).containsExactly(14L, 18L);
    }

    @Test
    void anEnclosingInstanceThatIsUsedIsRefusedHoweverItIsReached() {
        assertThat(refusalOf(new MapFunction<>() {
                    @Override
                    public Long map(Long n) {
                        return new Object() {
                            final long sum = n + offset;
                        }.sum;
                    }
                }))
                .contains("(its enclosing instance) is a " + CapturesTest.class.getName());
        MapFunction<Long, Long> shift = n -> n + offset;
        assertThat(refusalOf(new MapFunction<>() {
                    @Override
                    public Long map(Long n) throws Exception {
                        return shift.map(n);
                    }
                }))
                .contains(".shift.(a captured CapturesTest)");
    }

    @Test
    void aSharedHandleRefusesToLeaveTheJvm() throws IOException {
        try (ObjectOutputStream stream = new ObjectOutputStream(OutputStream.nullOutputStream())) {
            assertThatThrownBy(() -> stream.writeObject(SharedHandle.of(new Client())))
                    .hasMessageContaining("cannot leave this JVM");
        }
    }
}
