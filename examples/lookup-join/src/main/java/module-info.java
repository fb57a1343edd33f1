import org.jspecify.annotations.NullMarked;

/** The example {@code lookup-join}. */
@NullMarked
@SuppressWarnings("requires-automatic")
open module dev.headrace.examples.lookupjoin {
    requires dev.headrace.paimon;
    requires dev.headrace.rocksdb;
    requires paimon.bundle;
}
