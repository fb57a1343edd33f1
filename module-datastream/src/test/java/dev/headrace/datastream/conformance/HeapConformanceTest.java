package dev.headrace.datastream.conformance;

import dev.headrace.datastream.spi.backend.StateBackendFactory;

class HeapConformanceTest extends StateConformance {
    @Override
    protected StateBackendFactory backend() {
        return Restarts.HEAP;
    }
}
