package dev.headrace.network.remote;

import dev.headrace.memory.MemorySegment;
import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a publisher listens, and how one end of the link behaves. Immutable.
 *
 * <p>An address that is not loopback needs TLS, and a shared secret or a client certificate as well:
 *
 * <pre>{@code
 * Endpoint.of("0.0.0.0", 7400).withCertificate(chain, key).withSharedSecret(secret)          // publisher
 * Endpoint.of("feed.example", 7400).withTrustedCertificates(authority).withSharedSecret(secret) // subscriber
 * }</pre>
 */
public final class Endpoint implements Serializable {
    private static final long serialVersionUID = 1L;
    static final Duration SHORTEST_TIMEOUT = Duration.ofMillis(100);

    final String host;
    final int port;
    final Duration timeout;
    final Duration peerWait;
    final int window;
    final Credentials credentials;

    private Endpoint(String host, int port, Duration timeout, Duration peerWait, int window, Credentials credentials) {
        this.host = host;
        this.port = port;
        this.timeout = timeout;
        this.peerWait = peerWait;
        this.window = window;
        this.credentials = credentials;
    }

    /** A port of 127.0.0.1. Unless it is given a secret, every user of the machine can subscribe. */
    public static Endpoint loopback(int port) {
        return of("127.0.0.1", port);
    }

    /** Port 0 lets a {@link PartitionServer} take any free one. */
    public static Endpoint of(String host, int port) {
        if (host.isBlank() || port < 0 || port > 0xFFFF) {
            throw new IllegalArgumentException(
                    "An endpoint needs a host and a port from 0 to 65535, not \"%s\" and %d.".formatted(host, port));
        }
        return new Endpoint(
                host.strip(), port, Duration.ofSeconds(30), Duration.ofMinutes(1), 1 << 20, Credentials.NONE);
    }

    public int port() {
        return port;
    }

    /** How long a connected peer may be silent before it counts as lost: 30 s by default. Heartbeats fill the pauses. */
    public Endpoint withTimeout(Duration silence) {
        requireBetween("time-out", silence, SHORTEST_TIMEOUT, Duration.ofDays(1));
        return new Endpoint(host, port, silence, peerWait, window, credentials);
    }

    /** How long whichever end starts first waits for the other: a minute by default. */
    public Endpoint withPeerWait(Duration wait) {
        requireBetween("wait for a peer", wait, Duration.ZERO, Duration.ofDays(36_500));
        return new Endpoint(host, port, timeout, wait, window, credentials);
    }

    private static void requireBetween(String what, Duration value, Duration least, Duration most) {
        if (value.compareTo(least) < 0 || value.compareTo(most) > 0) {
            throw new IllegalArgumentException("The %s must be from %d ms to %d days, not %s."
                    .formatted(what, least.toMillis(), most.toDays(), value));
        }
    }

    /** The most bytes that a subscriber holds, unread, for each channel: 1 MiB by default, in steps of 32 KiB. */
    public Endpoint withWindow(int bytes) {
        if (bytes < MemorySegment.DEFAULT_SIZE) {
            throw new IllegalArgumentException(
                    "A window must have at least %d bytes, not %d.".formatted(MemorySegment.DEFAULT_SIZE, bytes));
        }
        return new Endpoint(host, port, timeout, peerWait, bytes, credentials);
    }

    /**
     * This end's own certificate chain and unencrypted PKCS #8 key, as PEM files. It turns TLS on for a publisher, and
     * is a subscriber's client certificate.
     */
    public Endpoint withCertificate(Path chain, Path privateKey) {
        return with(
                new Credentials(chain.toString(), privateKey.toString(), credentials.trusted(), credentials.secret()));
    }

    /**
     * The certificates, in a PEM file, that the other end's must be or be signed by. It turns TLS on for a subscriber,
     * which also checks the host name, and makes a publisher demand a client certificate.
     */
    public Endpoint withTrustedCertificates(Path certificates) {
        return with(new Credentials(
                credentials.chain(), credentials.privateKey(), certificates.toString(), credentials.secret()));
    }

    /** A secret of at least 16 characters that a subscriber must prove to know. White space around it does not count. */
    public Endpoint withSharedSecret(String secret) {
        String stripped = secret.strip();
        if (stripped.length() < 16) {
            throw new IllegalArgumentException(
                    "A shared secret needs at least 16 characters; this one has " + stripped.length() + ".");
        }
        return with(new Credentials(credentials.chain(), credentials.privateKey(), credentials.trusted(), stripped));
    }

    private Endpoint with(Credentials changed) {
        return new Endpoint(host, port, timeout, peerWait, window, changed);
    }

    /** Looked up once, so that the address which is checked is the one which is used. */
    InetSocketAddress resolve() throws IOException {
        try {
            return new InetSocketAddress(InetAddress.getByName(host), port);
        } catch (UnknownHostException e) {
            throw new IOException("The host \"" + host + "\" is not known; check its spelling.", e);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Endpoint that && fields().equals(that.fields());
    }

    @Override
    public int hashCode() {
        return fields().hashCode();
    }

    private List<Object> fields() {
        return List.of(host, port, timeout, peerWait, window, credentials);
    }

    /** The host and port. */
    @Override
    public String toString() {
        return host + ":" + port;
    }
}
