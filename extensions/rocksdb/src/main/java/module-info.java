import org.jspecify.annotations.NullMarked;

/** State on local disk, in RocksDB. */
@NullMarked
@SuppressWarnings("requires-automatic")
module dev.headrace.rocksdb {
    requires transitive dev.headrace.datastream;
    requires dev.headrace.serializers;
    requires rocksdbjni;

    provides dev.headrace.datastream.spi.backend.ByteStoreFactory with
            dev.headrace.rocksdb.lookup.RocksByteStores;
    provides dev.headrace.datastream.config.DeclaredOptions with
            dev.headrace.rocksdb.state.RocksDbProvider;
    provides dev.headrace.datastream.spi.backend.StateBackendFactory with
            dev.headrace.rocksdb.state.RocksDbProvider;
}
