package dev.headrace.kafka.broker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.metadata.storage.Formatter;

/** One node on 127.0.0.1 with its data in a temporary folder. It keeps Kafka's defaults, but for what one node needs. */
public final class LocalBroker implements AutoCloseable {
    /** The account on the listener at {@link #saslAddress}. */
    public static final String USER = "reader";

    public static final String PASSWORD = "open-sesame";

    private static final String SETTINGS = """
            process.roles=broker,controller
            node.id=1
            listeners=PLAINTEXT://%1$s,SASL_PLAINTEXT://%2$s,CONTROLLER://%3$s,SSL://%6$s
            controller.listener.names=CONTROLLER
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT,SSL:SSL
            controller.quorum.voters=1@%3$s
            sasl.enabled.mechanisms=PLAIN
            listener.name.sasl_plaintext.plain.sasl.jaas.config=\
            org.apache.kafka.common.security.plain.PlainLoginModule required user_%4$s="%5$s";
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
    private KafkaRaftServer server;

    public LocalBroker() throws Exception {
        makeKey();
        try (ServerSocket plain = freePort();
                ServerSocket sasl = freePort();
                ServerSocket tls = freePort();
                ServerSocket controller = freePort()) {
            address = addressOf(plain);
            saslAddress = addressOf(sasl);
            tlsAddress = addressOf(tls);
            settings.load(new StringReader(
                    SETTINGS.formatted(address, saslAddress, addressOf(controller), USER, PASSWORD, tlsAddress)));
        }
        settings.setProperty("log.dirs", directory.toString());
        settings.setProperty("ssl.keystore.location", keyStore.toString());
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .addDirectory(directory.toString())
                .setMetadataLogDirectory(directory.toString())
                .setControllerListenerName("CONTROLLER")
                .run();
        server = start(settings);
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

    private static KafkaRaftServer start(Properties settings) {
        KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM);
        server.startup();
        return server;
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
        admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1)))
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

    /** Stops the broker, and starts it again on the same ports and data. */
    public void restart() {
        stop();
        server = start(settings);
    }

    private void stop() {
        server.shutdown();
        server.awaitShutdown();
    }

    @Override
    public void close() throws IOException {
        admin.close();
        stop();
        Utils.delete(directory.toFile());
    }
}
