package dev.headrace.datastream.spi.storage;

import dev.headrace.datastream.config.ReadableConfig;
import java.io.IOException;

/** A service that lets users keep checkpoints and savepoints at {@code SCHEME://BUCKET/FOLDER}. */
public interface ObjectStoreProvider {
    /** Such as {@code s3}. Its case does not matter. */
    String scheme();

    /**
     * A job asks for a store several times and never closes it, so connections are the provider's to share.
     *
     * @param settings the job's
     */
    ObjectStore open(String bucket, ReadableConfig settings) throws IOException;
}
