package dev.headrace.kafka.broker;

import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * One node on 127.0.0.1 with its data in a temporary folder. It keeps Kafka's defaults, but for what one node needs.
 *
 * <p>The server needs the {@code kafka-clients} of its own version. If the class path has another, the system property {@code
 * broker.clients} names that jar, and the server runs in a class loader that has it first.
 */
public final class LocalBroker implements AutoCloseable {
    /** The account on the listener at {@link #saslAddress}. */
    public static final String USER = "reader";

    public static final String PASSWORD = "open-sesame";

    /** A second account there, with the same password. */
    public static final String GUEST = "guest";

    private static final String SETTINGS = """
            process.roles=broker,controller
            node.id=1
            listeners=PLAINTEXT://%1$s,SASL_PLAINTEXT://%2$s,CONTROLLER://%3$s,SSL://%6$s
            controller.listener.names=CONTROLLER
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT,SSL:SSL
            controller.quorum.voters=1@%3$s
            sasl.enabled.mechanisms=PLAIN
            listener.name.sasl_plaintext.plain.sasl.jaas.config=\
            org.apache.kafka.common.security.plain.PlainLoginModule required user_%4$s="%5$s" user_%7$s="%5$s";
            ssl.keystore.type=PKCS12
            ssl.keystore.password=%5$s
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            transaction.state.log.num.partitions=1
            log.cleaner.dedupe.buffer.size=2097152
            """;

    private final Path directory = Files.createTempDirectory("headrace-kafka");
    private final Path keyStore = directory.resolve("broker.p12");
    private final Properties settings = new Properties();
    private final String address;
    private final String saslAddress;
    private final String tlsAddress;
    private final Admin admin;
    private final ClassLoader loader = serversLoader();
    private AutoCloseable server;

    public LocalBroker() throws Exception {
        this(Map.of(), null);
    }

    /** {@code data} is a zip file of an earlier broker's folder, to go on from. */
    public LocalBroker(Map<String, String> more, @Nullable Path data) throws Exception {
        if (data != null) {
            unzip(data, directory);
        }
        makeKey();
        try (ServerSocket plain = freePort();
                ServerSocket sasl = freePort();
                ServerSocket tls = freePort();
                ServerSocket controller = freePort()) {
            address = addressOf(plain);
            saslAddress = addressOf(sasl);
            tlsAddress = addressOf(tls);
            settings.load(new StringReader(SETTINGS.formatted(
                    address, saslAddress, addressOf(controller), USER, PASSWORD, tlsAddress, GUEST)));
        }
        settings.setProperty("log.dirs", directory.toString());
        settings.setProperty("ssl.keystore.location", keyStore.toString());
        settings.putAll(more);
        server = start(settings, loader);
        admin = Admin.create(Map.of("bootstrap.servers", address));
    }

    /** A self-signed key for 127.0.0.1. The JDK has no API that makes a certificate. */
    private void makeKey() throws IOException, InterruptedException {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        List<String> command =
                new ArrayList<>(List.of(keytool, "-keystore", keyStore.toString(), "-storepass", PASSWORD));
        command.addAll(
                List.of("-genkeypair -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1 -startdate -1d".split(" ")));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("keytool failed: " + output);
        }
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    }

    private static String addressOf(ServerSocket socket) {
        return "127.0.0.1:" + socket.getLocalPort();
    }

    private static void unzip(Path zip, Path target) throws IOException {
        try (ZipInputStream entries = new ZipInputStream(Files.newInputStream(zip))) {
            for (ZipEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
                Path file = target.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                Files.copy(entries, file);
            }
        }
    }

    private static ClassLoader serversLoader() throws IOException {
        String clients = System.getProperty("broker.clients");
        if (clients == null) {
            return LocalBroker.class.getClassLoader();
        }
        List<URL> jars = new ArrayList<>(List.of(Path.of(clients).toUri().toURL()));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.contains("kafka-clients-")) {
                jars.add(Path.of(entry).toUri().toURL());
            }
        }
        return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    private static AutoCloseable start(Properties settings, ClassLoader loader) throws ReflectiveOperationException {
        ClassLoader callers = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            return (AutoCloseable) loader.loadClass(LocalBroker.class.getPackageName() + ".Node")
                    .getConstructor(Properties.class)
                    .newInstance(settings);
        } finally {
            Thread.currentThread().setContextClassLoader(callers);
        }
    }

    public String address() {
        return address;
    }

    /** Where the broker asks for SASL/PLAIN. */
    public String saslAddress() {
        return saslAddress;
    }

    public String tlsAddress() {
        return tlsAddress;
    }

    /** What a client needs to trust the listener at {@link #tlsAddress}. */
    public Map<String, String> tlsProperties() {
        return Map.of(
                "security.protocol",
                "SSL",
                "ssl.truststore.type",
                "PKCS12",
                "ssl.truststore.location",
                keyStore.toString(),
                "ssl.truststore.password",
                PASSWORD);
    }

    /** The broker owns this client. */
    public Admin admin() {
        return admin;
    }

    /** Returns when the broker serves the topic, which is a little after the controller has accepted it. */
    public void createTopic(String name, int partitions) throws ExecutionException, InterruptedException {
        createTopic(name, partitions, Map.of());
    }

    public void createTopic(String name, int partitions, Map<String, String> configs)
            throws ExecutionException, InterruptedException {
        admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(configs)))
                .all()
                .get();
        while (!serves(new TopicPartition(name, partitions - 1))) {
            Thread.sleep(10);
        }
    }

    private boolean serves(TopicPartition partition) throws ExecutionException, InterruptedException {
        return admin.listTopics().names().get().contains(partition.topic())
                && admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                                .partitionResult(partition)
                                .get()
                                .offset()
                        >= 0;
    }

    /** Returns when the broker has forgotten the topic. */
    public void deleteTopic(String name) throws ExecutionException, InterruptedException {
        admin.deleteTopics(List.of(name)).all().get();
        while (admin.listTopics().names().get().contains(name)) {
            Thread.sleep(10);
        }
    }

    /** Limits what producers with this {@code client.id} may send, from a moment later on. */
    public void setQuota(String clientId, double bytesPerSecond) throws ExecutionException, InterruptedException {
        var client = new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, clientId));
        var rate = new ClientQuotaAlteration.Op("producer_byte_rate", bytesPerSecond);
        admin.alterClientQuotas(List.of(new ClientQuotaAlteration(client, List.of(rate))))
                .all()
                .get();
    }

    /** Stops the broker, and starts it again on the same ports and data. */
    public void restart() throws Exception {
        server.close();
        server = start(settings, loader);
    }

    @Override
    public void close() throws IOException {
        admin.close();
        try {
            server.close();
        } catch (Exception e) {
            throw new IOException("The broker did not stop.", e);
        }
        Utils.delete(directory.toFile());
    }
}
