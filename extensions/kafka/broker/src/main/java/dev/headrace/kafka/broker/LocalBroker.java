package dev.headrace.kafka.broker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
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
            listeners=PLAINTEXT://%1$s,SASL_PLAINTEXT://%2$s,CONTROLLER://%3$s
            controller.listener.names=CONTROLLER
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
            controller.quorum.voters=1@%3$s
            sasl.enabled.mechanisms=PLAIN
            listener.name.sasl_plaintext.plain.sasl.jaas.config=\
            org.apache.kafka.common.security.plain.PlainLoginModule required user_%4$s="%5$s";
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            transaction.state.log.num.partitions=1
            log.cleaner.dedupe.buffer.size=2097152
            """;

    private final Path directory = Files.createTempDirectory("headrace-kafka");
    private final Properties settings = new Properties();
    private final String address;
    private final String saslAddress;
    private final Admin admin;
    private KafkaRaftServer server;

    public LocalBroker() throws Exception {
        try (ServerSocket plain = freePort();
                ServerSocket sasl = freePort();
                ServerSocket controller = freePort()) {
            address = addressOf(plain);
            saslAddress = addressOf(sasl);
            settings.load(
                    new StringReader(SETTINGS.formatted(address, saslAddress, addressOf(controller), USER, PASSWORD)));
        }
        settings.setProperty("log.dirs", directory.toString());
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
