package dev.headrace.network.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkSecurityTest {
    private static final String SECRET = "correct horse battery staple";
    private static final UnaryOperator<Endpoint> PLAIN = UnaryOperator.identity();

    @TempDir
    static Path folder;

    @BeforeAll
    static void makeCertificates() throws Exception {
        makeCertificate("local", "ip:127.0.0.1");
        makeCertificate("other", "dns:other.invalid");
    }

    private static void makeCertificate(String name, String host) throws Exception {
        Path store = folder.resolve(name + ".p12");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-alias", name, "-dname", "CN=" + name));
        command.addAll(List.of("-ext", "san=" + host, "-storepass", SECRET, "-keystore", store.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), SECRET.toCharArray());
        writePem(certificate(name), "CERTIFICATE", keys.getCertificate(name).getEncoded());
        writePem(
                key(name),
                "PRIVATE KEY",
                keys.getKey(name, SECRET.toCharArray()).getEncoded());
    }

    // As an editor on Windows would save it: with a byte-order mark, and CRLF.
    private static void writePem(Path file, String kind, byte[] bytes) throws IOException {
        String base64 = Base64.getMimeEncoder().encodeToString(bytes);
        Files.writeString(file, "\ufeff-----BEGIN %1$s-----\r\n%2$s\r\n-----END %1$s-----\r\n".formatted(kind, base64));
    }

    private static Path certificate(String name) {
        return folder.resolve(name + ".crt");
    }

    private static Path key(String name) {
        return folder.resolve(name + ".key");
    }

    private static Endpoint as(String name, Endpoint endpoint) {
        return endpoint.withCertificate(certificate(name), key(name));
    }

    private static Endpoint trusting(String name, Endpoint endpoint) {
        return endpoint.withTrustedCertificates(certificate(name));
    }

    private static void assertWorks(UnaryOperator<Endpoint> server, UnaryOperator<Endpoint> client) throws Exception {
        try (Link link = new Link(server, client)) {
            link.assertCarriesRecords();
        }
    }

    private static void assertRefused(String why, UnaryOperator<Endpoint> server, UnaryOperator<Endpoint> client)
            throws IOException {
        try (Link link = new Link(server, client)) {
            Publication publication = link.publish("lines");
            assertThatThrownBy(() -> link.find("lines")).hasMessageContaining(why);
            assertThat(publication.confirmation(0)).isNotDone();
        }
    }

    @Test
    void aSharedSecretMustBeTheSameAtBothEnds() throws Exception {
        UnaryOperator<Endpoint> server = endpoint -> as("local", endpoint).withSharedSecret(SECRET);

        assertWorks(server, client -> trusting("local", client).withSharedSecret(SECRET + "\r\n"));
        assertRefused(
                "same shared secret",
                server,
                client -> trusting("local", client).withSharedSecret(SECRET + "!"));
        assertRefused("same shared secret", server, client -> trusting("local", client));
        assertRefused("same shared secret", PLAIN, client -> client.withSharedSecret(SECRET));
    }

    @Test
    void aClientCertificateMustBeTrusted() throws Exception {
        UnaryOperator<Endpoint> server = endpoint -> trusting("other", as("local", endpoint));

        assertWorks(server, client -> trusting("local", as("other", client)));
        assertRefused("TLS", server, client -> trusting("local", as("local", client)));
        assertRefused("TLS", server, client -> trusting("local", client));
    }

    @Test
    void theServerMustBeTrustedAndHaveTheRightName() throws IOException {
        assertRefused("failed at TLS", server -> as("local", server), client -> trusting("other", client));
        assertRefused("subject alternative names", server -> as("other", server), client -> trusting("other", client));
    }

    @Test
    void tlsAtOneEndOnlyIsNamed() throws IOException {
        assertRefused("TLS", server -> as("local", server), PLAIN);
        assertRefused("TLS", PLAIN, client -> trusting("local", client));
    }

    /** Asks the rule itself, so that not even a fault in it could bind or dial these addresses. */
    @Test
    void anyOtherAddressNeedsTlsAndAWayToCheckTheClient() throws IOException {
        for (String host : List.of("0.0.0.0", "::", "192.0.2.1")) {
            Endpoint open = Endpoint.of(host, 7400);
            Endpoint secret = open.withSharedSecret(SECRET);
            for (Endpoint weak : List.of(open, secret, as("local", open), trusting("local", open))) {
                assertThatThrownBy(() -> Tls.forServer(weak, weak.resolve()))
                        .hasMessageContaining("Refusing to listen");
                assertThatThrownBy(() -> Tls.forClient(weak, weak.resolve()))
                        .hasMessageContaining("Refusing to connect");
            }
            Endpoint mutual = trusting("local", as("local", open));
            assertThat(Tls.forServer(as("local", secret), open.resolve())).isNotNull();
            assertThat(Tls.forClient(trusting("local", secret), open.resolve())).isNotNull();
            assertThat(Tls.forServer(mutual, open.resolve())).isNotNull();
            assertThat(Tls.forClient(mutual, open.resolve())).isNotNull();
        }
    }

    @Test
    void settingsThatCannotWorkAreNamed() {
        Endpoint endpoint = Endpoint.loopback(0);
        try (ConnectionManager manager = new ConnectionManager()) {
            assertThatThrownBy(() -> manager.listen(as("absent", endpoint))).hasMessageContaining("absent.crt");
            assertThatThrownBy(() -> manager.listen(endpoint.withCertificate(key("local"), certificate("local"))))
                    .hasMessageContainingAll("local.key", "PEM");
            assertThatThrownBy(() -> manager.listen(trusting("local", endpoint)))
                    .hasMessageContaining("needs its own");
            assertThatThrownBy(() -> manager.request(as("local", endpoint), "lines"))
                    .hasMessageContaining("must check the publisher's");
        }
        assertThatThrownBy(() -> endpoint.withSharedSecret("short")).hasMessageContaining("at least 16");
        assertThat(endpoint.withSharedSecret(SECRET)).hasToString("127.0.0.1:0");
    }
}
