import org.jspecify.annotations.NullMarked;

/** The DataStream API, and the runtime that executes its jobs inside this JVM. */
@NullMarked
@SuppressWarnings("module") // The extensions named below are compiled after this module.
module dev.headrace.datastream {
    requires transitive dev.headrace.types;
    requires transitive dev.headrace.network;
    requires dev.headrace.serializers;
    requires net.bytebuddy;

    exports dev.headrace.datastream;
    exports dev.headrace.datastream.accumulators;
    exports dev.headrace.datastream.async;
    exports dev.headrace.datastream.config;
    exports dev.headrace.datastream.connector;
    exports dev.headrace.datastream.eventtime;
    exports dev.headrace.datastream.functions;
    exports dev.headrace.datastream.job;
    exports dev.headrace.datastream.lookup;
    exports dev.headrace.datastream.metrics;
    exports dev.headrace.datastream.process;
    exports dev.headrace.datastream.remote;
    exports dev.headrace.datastream.rich;
    exports dev.headrace.datastream.spi.storage;
    exports dev.headrace.datastream.spi.metrics;
    exports dev.headrace.datastream.state;
    exports dev.headrace.datastream.windowing;
    exports dev.headrace.datastream.spi.host.stepped to
            dev.headrace.testkit;
    exports dev.headrace.datastream.spi.operator;
    exports dev.headrace.datastream.spi.state;
    exports dev.headrace.datastream.spi.support;
    exports dev.headrace.datastream.spi.snapshot to
            dev.headrace.rocksdb;
    exports dev.headrace.datastream.spi.backend to
            dev.headrace.rocksdb;
    exports dev.headrace.datastream.spi.backend.base to
            dev.headrace.rocksdb;
    exports dev.headrace.datastream.spi.backend.format to
            dev.headrace.rocksdb;
    exports dev.headrace.datastream.spi.backend.handles to
            dev.headrace.rocksdb;
    exports dev.headrace.datastream.spi.backend.tables to
            dev.headrace.rocksdb;

    uses dev.headrace.datastream.config.DeclaredOptions;
    uses dev.headrace.datastream.spi.backend.StateBackendFactory;
    uses dev.headrace.datastream.spi.backend.ByteStoreFactory;
    uses dev.headrace.datastream.spi.storage.ObjectStoreProvider;
}
