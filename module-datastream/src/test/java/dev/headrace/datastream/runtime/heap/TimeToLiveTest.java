package dev.headrace.datastream.runtime.heap;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.ReducingState;
import dev.headrace.datastream.state.ReducingStateDescriptor;
import dev.headrace.datastream.state.State;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.datastream.state.StateTtlConfig;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.Types;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ScheduledFuture;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TimeToLiveTest {
    private final ManualClock clock = new ManualClock();
    private final KeyedStates<Long> states = new HeapStateBackend(new BackendContext(
                    new ExecutionConfig(), clock, new Specializer("time to live"), null, 128, null, null, null))
            .keyedStates(Types.LONG);

    private <S extends State> S expiring(
            StateDescriptor<S, ?> descriptor, UnaryOperator<StateTtlConfig.Builder> options) {
        descriptor.enableTimeToLive(
                options.apply(StateTtlConfig.newBuilder(ofMillis(100))).build());
        states.setKey(1L);
        return states.getPartitionedState(descriptor);
    }

    @Test
    void onlyWritingRenewsByDefault() throws Exception {
        ValueState<Long> value = expiring(new ValueStateDescriptor<>("value", Long.class), options -> options);
        ReducingState<Long> sum =
                expiring(new ReducingStateDescriptor<>("sum", Long::sum, Long.class), options -> options);
        value.update(5L);
        sum.add(1L);
        clock.now = 99;
        assertThat(value.value()).isEqualTo(5);
        sum.add(2L);
        clock.now = 100;
        assertThat(value.value()).isNull();
        assertThat(sum.get()).isEqualTo(3);
        clock.now = 199;
        sum.add(10L);
        assertThat(sum.get()).isEqualTo(10);
    }

    @Test
    void readingRenewsAndReturnsAnExpiredValueOnceIfAsked() throws Exception {
        ValueState<String> value = expiring(
                new ValueStateDescriptor<>("value", String.class),
                options -> options.updateTtlOnReadAndWrite().returnExpiredIfNotCleanedUp());
        value.update("a");
        for (clock.now = 90; clock.now < 500; clock.now += 90) {
            assertThat(value.value()).isEqualTo("a");
        }
        clock.now = 1000;
        assertThat(value.value()).isEqualTo("a");
        assertThat(value.value()).isNull();
    }

    @Test
    void elementsAndEntriesExpireOneByOne() throws Exception {
        ListState<String> list = expiring(new ListStateDescriptor<>("list", String.class), options -> options);
        MapState<String, String> map =
                expiring(new MapStateDescriptor<>("map", String.class, String.class), options -> options);
        list.add("old");
        map.putAll(Map.of("old", "1", "older", "1"));
        clock.now = 50;
        list.addAll(List.of("new"));
        map.put("new", null);
        clock.now = 100;

        assertThat(list.get()).containsExactly("new");
        assertThat(map.contains("old")).isFalse();
        assertThat(map.keys()).containsExactly("new");
        map.iterator().next().setValue("2");
        clock.now = 199;
        assertThat(list.get()).isEmpty();
        assertThat(map.values()).containsExactly("2");
        Iterator<String> keys = map.keys().iterator();
        keys.next();
        keys.remove();
        assertThat(map.isEmpty()).isTrue();
    }

    @Test
    void keysThatAreNeverSeenAgainAreReleased() throws Exception {
        MapStateDescriptor<Long, Long> descriptor = new MapStateDescriptor<>("map", Long.class, Long.class);
        ValueState<Long> lasting = states.getState(new ValueStateDescriptor<>("lasting", Long.class));
        MapState<Long, Long> map = expiring(descriptor, options -> options);
        for (long key = 0; key < 1000; key++) {
            clock.now = key;
            states.setKey(key);
            map.put(key, key);
            lasting.update(key % 2 == 0 ? null : key);
        }

        clock.runNextMail();

        List<Long> left = new ArrayList<>();
        states.forEachKey(descriptor, (key, state) -> left.add(key));
        assertThat(left)
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(900, 1000).boxed().toList());
        assertThat(clock.scheduled).hasSize(1);
        states.setKey(3L);
        assertThat(lasting.value()).isEqualTo(3);
    }

    private static final class ManualClock implements Mailbox {
        final Queue<Mail> scheduled = new ArrayDeque<>();
        long now;

        @Override
        public long now() {
            return now;
        }

        @Override
        public void execute(Mail mail) {
            scheduled.add(mail);
        }

        @Override
        public ScheduledFuture<?> schedule(long delayMillis, Mail mail) {
            execute(mail);
            return null;
        }

        @Override
        public void runNextMail() throws Exception {
            scheduled.remove().run();
        }

        @Override
        public boolean hasMail() {
            return false;
        }
    }
}
