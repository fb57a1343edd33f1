package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.datastream.lookup.LookupTable;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A full cache that can no longer be refreshed fails the job, which here has no records that could notice. */
class LookupRefreshTest {
    private static final LookupCache.Full EAGER = LookupCache.heap().withRefreshInterval(Duration.ofMillis(1));
    private static final LookupCache IMPATIENT = EAGER.withTimeout(Duration.ofMillis(200));

    record Item(long id) {}

    record Table(SharedHandle<Callable<?>> onLoad, SharedHandle<Callable<Boolean>> onRefresh)
            implements LookupTable<Item> {
        @Override
        public TypeInformation<Item> rowType() {
            return TypeInformation.of(Item.class);
        }

        @Override
        public LookupReader<Item> open() {
            return new LookupReader<>() {
                @Override
                public void readAll(Rows<Item> rows) throws Exception {
                    onLoad.get().call();
                }

                @Override
                public boolean readChanges(Changes<Item> changes) throws Exception {
                    return onRefresh.get().call();
                }
            };
        }
    }

    private static final class Speechless extends IOException {
        private static final long serialVersionUID = 1L;

        @Override
        public String getMessage() {
            throw new IllegalStateException("No message.");
        }
    }

    private static void run(LookupCache cache, Callable<?> onLoad, Callable<Boolean> onRefresh) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(2)
                .fromSource(new PushSource<>(Long.class), WatermarkStrategy.noWatermarks(), "Nothing")
                .lookupJoin(new Table(SharedHandle.of(onLoad), SharedHandle.of(onRefresh)))
                .where(key -> key)
                .equalTo("id")
                .cache(cache)
                .apply((key, item) -> key)
                .print();
        env.execute();
    }

    static List<Error> errors() {
        return List.of(new OutOfMemoryError("Java heap space"), new StackOverflowError(), new NoClassDefFoundError());
    }

    @ParameterizedTest
    @MethodSource("errors")
    void anErrorInARefreshFailsTheJob(Error error) {
        assertThatThrownBy(() -> run(EAGER, () -> null, () -> {
                    throw error;
                }))
                .hasMessageContaining("Lookup Join")
                .rootCause()
                .isSameAs(error);
    }

    @Test
    void soDoesAnExceptionThatCannotEvenBeLogged() {
        assertThatThrownBy(() -> run(EAGER, () -> null, () -> {
                    throw new Speechless();
                }))
                .hasMessageContainingAll("Lookup Join", "No message.");
    }

    @Test
    void aRefreshThatHangsIsReportedAndThenFailsTheJob() {
        try (CapturedLog log = new CapturedLog()) {
            assertThatThrownBy(() -> run(IMPATIENT, () -> null, LookupRefreshTest::hang))
                    .hasMessageContaining("no row for 200 ms");
            assertThat(log.messages()).anyMatch(message -> message.contains("no answer from its lookup table"));
        }
    }

    @Test
    @Tag("slow")
    void soDoesALoadThatHeedsNoInterrupt() {
        Semaphore end = new Semaphore(0);
        try (CapturedLog log = new CapturedLog()) {
            Callable<?> deaf = () -> {
                end.acquireUninterruptibly();
                return null;
            };
            assertThatThrownBy(() -> run(IMPATIENT, deaf, () -> true)).hasMessageContaining("no row for 200 ms");
            assertThat(log.messages()).isNotEmpty();
        } finally {
            end.release(2);
        }
    }

    private static boolean hang() throws InterruptedException {
        new CountDownLatch(1).await();
        return true;
    }
}
