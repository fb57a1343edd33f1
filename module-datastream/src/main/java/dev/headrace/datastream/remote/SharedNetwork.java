package dev.headrace.datastream.remote;

import static java.util.Objects.requireNonNull;

import dev.headrace.network.remote.ConnectionManager;
import dev.headrace.network.remote.Endpoint;
import dev.headrace.network.remote.PartitionServer;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The connection manager and the ports that all remote sinks and sources in this JVM share. Each lasts while it is used. */
final class SharedNetwork {
    private static final class Port {
        final PartitionServer server;
        int users;

        Port(PartitionServer server) {
            this.server = server;
        }
    }

    private static final Map<Endpoint, Port> PORTS = new HashMap<>();
    private static @Nullable ConnectionManager manager;
    private static int users;

    private SharedNetwork() {}

    static synchronized ConnectionManager acquire() {
        if (manager == null) {
            manager = new ConnectionManager();
        }
        users++;
        return manager;
    }

    static synchronized void release() {
        if (--users == 0) {
            ConnectionManager last = requireNonNull(manager);
            manager = null;
            last.close();
        }
    }

    static synchronized PartitionServer acquireServer(Endpoint endpoint) throws IOException {
        Port port = PORTS.get(endpoint);
        if (port == null) {
            ConnectionManager connections = acquire();
            try {
                port = new Port(connections.listen(endpoint));
            } catch (IOException | RuntimeException e) {
                release();
                throw e;
            }
            PORTS.put(endpoint, port);
        }
        port.users++;
        return port.server;
    }

    static synchronized void releaseServer(Endpoint endpoint) {
        Port port = requireNonNull(PORTS.get(endpoint));
        if (--port.users == 0) {
            PORTS.remove(endpoint);
            port.server.close();
            release();
        }
    }

    /** The link's own failure, without the future's wrapping. */
    static IOException failureOf(ExecutionException wrapper) {
        return wrapper.getCause() instanceof IOException cause ? cause : new IOException(wrapper.getCause());
    }
}
