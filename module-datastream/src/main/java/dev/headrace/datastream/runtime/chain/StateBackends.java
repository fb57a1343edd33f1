package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.config.StateBackendOptions;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.runtime.heap.HeapStateBackend;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** Chooses the back end that {@code state.backend.type} names. */
public final class StateBackends {
    private static final String HEAP = "hashmap";

    private StateBackends() {}

    /** Throws if no extension offers it. A batch job holds one key at a time, and always has it on the heap. */
    public static StateBackendFactory of(ExecutionConfig config) {
        String name = config.hasSettings()
                ? config.getSettings()
                        .getOptional(StateBackendOptions.STATE_BACKEND)
                        .orElse(HEAP)
                        .strip()
                : HEAP;
        if (name.equalsIgnoreCase(HEAP) || config.isBatch()) {
            return heap();
        }
        List<String> offered = new ArrayList<>(List.of(HEAP));
        for (StateBackendFactory factory : ServiceLoader.load(StateBackendFactory.class)) {
            if (factory.name().equalsIgnoreCase(name)) {
                return factory;
            }
            offered.add(factory.name());
        }
        throw new InvalidProgramException(
                "The setting %s is \"%s\", but the back ends at hand are %s. For rocksdb, add the dependency dev.headrace:headrace-rocksdb."
                        .formatted(StateBackendOptions.STATE_BACKEND.key(), name, offered));
    }

    public static StateBackendFactory heap() {
        return new Heap();
    }

    private static final class Heap implements StateBackendFactory {
        @Override
        public String name() {
            return HEAP;
        }

        @Override
        public StateBackend create(BackendContext context) throws IOException {
            return new HeapStateBackend(context);
        }
    }
}
