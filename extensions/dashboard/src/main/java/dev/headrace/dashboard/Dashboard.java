package dev.headrace.dashboard;

import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.HttpServer;
import dev.headrace.datastream.job.JobClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * A read-only web page about one embedded job, with Prometheus text at {@code /metrics}. Only this machine can reach it.
 * It stays up after the job has ended, until it is closed, but does not keep the JVM alive.
 */
public final class Dashboard implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    // One samples the job, and the others answer requests.
    private static final int THREADS = 5;

    private final HttpServer server;
    private final ExecutorService threads;
    private final URI uri;

    private Dashboard(HttpServer server, ExecutorService threads) {
        this.server = server;
        this.threads = threads;
        uri = URI.create("http://" + LOOPBACK + ":" + server.getAddress().getPort() + "/");
    }

    /**
     * Starts to watch a job and to serve its page. If this fails, the job runs on.
     *
     * @param port 0 for any that is free; see {@link #uri}
     * @throws UncheckedIOException if the port is taken
     * @throws UnsupportedOperationException if the job runs on Flink
     */
    public static Dashboard start(JobClient job, int port) {
        Sampler sampler = new Sampler(job);
        Routes routes = new Routes(job, sampler);
        HttpServer server = bind(port);
        ExecutorService threads = Executors.newFixedThreadPool(THREADS, Dashboard::daemon);
        server.createContext("/", routes);
        server.setExecutor(threads);
        // The server's own thread is a daemon only if a daemon starts it.
        CompletableFuture.runAsync(server::start, threads).join();
        threads.execute(sampler);
        return new Dashboard(server, threads);
    }

    private static HttpServer bind(int port) {
        try {
            return HttpServer.create(new InetSocketAddress(InetAddresses.forString(LOOPBACK), port), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "The dashboard cannot listen on " + LOOPBACK + ":" + port + ": " + e.getMessage()
                            + ". Choose another port, or 0 for any that is free.",
                    e);
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "headrace-dashboard");
        thread.setDaemon(true);
        return thread;
    }

    /** The page's address. */
    public URI uri() {
        return uri;
    }

    /** Frees the port and ends the dashboard's threads. The job is not affected. */
    @Override
    public synchronized void close() {
        if (threads.isShutdown()) {
            return;
        }
        server.stop(0);
        threads.shutdownNow();
        try {
            // Not for ever, since a thread may be inside one of the user's gauges.
            threads.awaitTermination(10, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
