package dev.headrace.network.remote;

import static java.util.Objects.requireNonNull;

import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The TLS context of each end, or null for none, and the rule that only loopback may go without protection. */
final class Tls {
    private Tls() {}

    static @Nullable SslContext forServer(Endpoint endpoint, InetSocketAddress address) throws IOException {
        Credentials own = endpoint.credentials;
        boolean checksClients = own.secret() != null || own.trusted() != null;
        if (!address.getAddress().isLoopbackAddress() && (own.chain() == null || !checksClients)) {
            throw new IllegalArgumentException(
                    ("Refusing to listen on %s, which other machines can reach. It needs TLS (withCertificate), and also a"
                                    + " shared secret (withSharedSecret) or client certificates (withTrustedCertificates).")
                            .formatted(endpoint));
        }
        if (own.chain() == null) {
            requireAbsent(own.trusted(), "A publisher that checks client certificates needs its own: withCertificate.");
            return null;
        }
        return build(endpoint, () -> {
            SslContextBuilder builder = SslContextBuilder.forServer(file(own.chain()), file(own.privateKey()));
            return own.trusted() == null
                    ? builder
                    : builder.trustManager(file(own.trusted())).clientAuth(ClientAuth.REQUIRE);
        });
    }

    static @Nullable SslContext forClient(Endpoint endpoint, InetSocketAddress address) throws IOException {
        Credentials own = endpoint.credentials;
        boolean provesItself = own.secret() != null || own.chain() != null;
        if (!address.getAddress().isLoopbackAddress() && (own.trusted() == null || !provesItself)) {
            throw new IllegalArgumentException(
                    ("Refusing to connect to %s, which is not loopback. It needs TLS (withTrustedCertificates), and also a"
                                    + " shared secret (withSharedSecret) or a client certificate (withCertificate).")
                            .formatted(endpoint));
        }
        if (own.trusted() == null) {
            requireAbsent(
                    own.chain(),
                    "A subscriber with a certificate must check the publisher's: withTrustedCertificates.");
            return null;
        }
        return build(endpoint, () -> {
            SslContextBuilder builder = SslContextBuilder.forClient()
                    .trustManager(file(own.trusted()))
                    .endpointIdentificationAlgorithm("HTTPS");
            return own.chain() == null ? builder : builder.keyManager(file(own.chain()), file(own.privateKey()));
        });
    }

    private static void requireAbsent(@Nullable String path, String message) {
        if (path != null) {
            throw new IllegalArgumentException(message);
        }
    }

    private static File file(@Nullable String path) throws NoSuchFileException {
        File file = new File(requireNonNull(path));
        if (!file.canRead()) {
            throw new NoSuchFileException(path, null, "it is missing or unreadable");
        }
        return file;
    }

    private static SslContext build(Endpoint endpoint, Callable<SslContextBuilder> builder) throws IOException {
        try {
            return builder.call()
                    .sslProvider(SslProvider.JDK)
                    .protocols("TLSv1.3")
                    .build();
        } catch (Exception e) {
            throw new IOException(
                    ("Cannot set up TLS for %s: %s. Certificates must be PEM files, and a key must be unencrypted PKCS #8"
                                    + " (\"BEGIN PRIVATE KEY\"), as \"openssl pkcs8 -topk8 -nocrypt\" writes it.")
                            .formatted(endpoint, e.getMessage()),
                    e);
        }
    }
}
