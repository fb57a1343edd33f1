package dev.headrace.rocksdb.state;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.conformance.StateConformance;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import dev.headrace.memory.MemorySize;
import java.util.Random;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;

/** Each subtask of each operator gets a cache that holds nothing, a little or everything. */
@Tag("slow")
class RocksDbConformanceTest extends StateConformance {
    private static final long[] CACHE_BYTES = {0, 2048, 1 << 20};

    private final Random random = new Random(1);

    // Each try opens some hundred databases.
    @Override
    @Property(tries = 1, seed = "20270105", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    public void restoresAtRandomPointsChangeNoResult(@ForAll long seed) throws Exception {
        super.restoresAtRandomPointsChangeNoResult(seed);
    }

    @Override
    protected StateBackendFactory backend() {
        return new StateBackendFactory() {
            @Override
            public String name() {
                return RocksDbProvider.NAME;
            }

            @Override
            public StateBackend create(BackendContext context) {
                MemorySize cache = new MemorySize(CACHE_BYTES[random.nextInt(CACHE_BYTES.length)]);
                context.config().configure(new Configuration().set(RocksDbProvider.CACHE_SIZE, cache));
                return new RocksDbProvider().create(context);
            }
        };
    }
}
