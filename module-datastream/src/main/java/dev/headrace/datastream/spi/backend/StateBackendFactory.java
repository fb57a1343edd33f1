package dev.headrace.datastream.spi.backend;

import java.io.IOException;

/** A service through which an extension offers a back end. */
public interface StateBackendFactory {
    /** The value of {@code state.backend.type} that chooses it. */
    String name();

    /** Called for every operator, on the task's thread, so it must cost little for one that has no keyed state. */
    StateBackend create(BackendContext context) throws IOException;
}
