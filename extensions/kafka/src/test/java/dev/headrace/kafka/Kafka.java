package dev.headrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.kafka.broker.LocalBroker;
import dev.headrace.kafka.schema.SimpleStringSchema;
import dev.headrace.kafka.sink.KafkaRecordSerializationSchema;
import dev.headrace.kafka.sink.KafkaSink;
import dev.headrace.kafka.sink.KafkaSinkBuilder;
import dev.headrace.kafka.source.KafkaSource;
import dev.headrace.kafka.source.KafkaSourceBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The one broker that all tests share, and plain clients to fill and read its topics. */
public final class Kafka {
    private static final AtomicInteger TOPICS = new AtomicInteger();
    // Access rules bind the guest alone.
    private static final Map<String, String> SETTINGS = Map.of(
            "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
            "super.users", "User:ANONYMOUS;User:" + LocalBroker.USER,
            "auto.create.topics.enable", "false",
            "log.initial.task.delay.ms", "0",
            "log.retention.check.interval.ms", "500",
            "transaction.abort.timed.out.transaction.cleanup.interval.ms", "200");
    private static LocalBroker broker;

    private Kafka() {}

    public static synchronized LocalBroker broker() {
        if (broker == null) {
            try {
                broker = new LocalBroker(SETTINGS, null);
            } catch (Exception e) {
                throw new IllegalStateException("The broker did not start.", e);
            }
            Runtime.getRuntime().addShutdownHook(new Thread(Kafka::stop));
        }
        return broker;
    }

    private static void stop() {
        try {
            broker.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String newTopic(int partitions) throws Exception {
        return newTopic(partitions, Map.of());
    }

    public static String newTopic(int partitions, Map<String, String> configs) throws Exception {
        String name = "topic" + TOPICS.incrementAndGet();
        broker().createTopic(name, partitions, configs);
        return name;
    }

    public static void configure(String name, String key, String value) throws Exception {
        var topic = new ConfigResource(ConfigResource.Type.TOPIC, name);
        var change = new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET);
        broker().admin()
                .incrementalAlterConfigs(Map.of(topic, List.of(change)))
                .all()
                .get();
        awaitChanges();
    }

    /** The broker applies changes in order, so it has all earlier ones when it serves a later topic. */
    public static void awaitChanges() throws Exception {
        newTopic(1);
    }

    /** Lets the guest do this with whatever has the name; with a group or transactional id, whatever starts with it. */
    public static void allow(AclOperation operation, ResourceType type, String name) throws Exception {
        var what = new ResourcePattern(
                type, name, type == ResourceType.TOPIC ? PatternType.LITERAL : PatternType.PREFIXED);
        var who = new AccessControlEntry("User:" + LocalBroker.GUEST, "*", operation, AclPermissionType.ALLOW);
        broker().admin().createAcls(List.of(new AclBinding(what, who))).all().get();
        awaitChanges();
    }

    public static Properties asGuest() {
        Properties login = new Properties();
        login.put("bootstrap.servers", broker().saslAddress());
        login.put("security.protocol", "SASL_PLAINTEXT");
        login.put("sasl.mechanism", "PLAIN");
        login.put(
                "sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\";"
                        .formatted(LocalBroker.GUEST, LocalBroker.PASSWORD));
        return login;
    }

    /** A sink that has the rights of the manual, and so may not read its topic's settings. */
    public static KafkaSinkBuilder<String> guestSink(String topic) throws Exception {
        allow(AclOperation.WRITE, ResourceType.TOPIC, topic);
        allow(AclOperation.READ, ResourceType.TOPIC, topic);
        allow(AclOperation.WRITE, ResourceType.TRANSACTIONAL_ID, topic + "-");
        allow(AclOperation.READ, ResourceType.GROUP, topic + "-");
        return sink(topic).setKafkaProducerConfig(asGuest()).setTransactionalIdPrefix(topic);
    }

    /** Takes keys and values in turn. */
    public static StreamExecutionEnvironment env(int parallelism, String... settings) {
        Configuration config = new Configuration();
        for (int i = 0; i < settings.length; i += 2) {
            config.setString(settings[i], settings[i + 1]);
        }
        return StreamExecutionEnvironment.createLocalEnvironment(parallelism, config);
    }

    /** A port on which connections are never answered. */
    public static ServerSocket silentServer() throws IOException {
        return new ServerSocket(0, 50, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    }

    public static KafkaSourceBuilder<String> source(String address, String topic) {
        return KafkaSource.<String>builder()
                .setBootstrapServers(address)
                .setTopics(topic)
                .setValueOnlyDeserializer(new SimpleStringSchema());
    }

    public static KafkaSourceBuilder<String> source(String topic) {
        return source(broker().address(), topic);
    }

    public static KafkaSinkBuilder<String> sink(String address, String topic) {
        return KafkaSink.<String>builder()
                .setBootstrapServers(address)
                .setRecordSerializer(KafkaRecordSerializationSchema.builder()
                        .setTopic(topic)
                        .setValueSerializationSchema(new SimpleStringSchema())
                        .build());
    }

    public static KafkaSinkBuilder<String> sink(String topic) {
        return sink(broker().address(), topic);
    }

    public static KafkaProducer<byte[], byte[]> producer(Map<String, Object> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.put("bootstrap.servers", broker().address());
        return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
    }

    public static ProducerRecord<byte[], byte[]> message(String topic, int partition, Long timestamp, String value) {
        return new ProducerRecord<>(topic, partition, timestamp, null, value.getBytes(UTF_8));
    }

    public static void send(List<ProducerRecord<byte[], byte[]>> messages) throws Exception {
        // A broker that is starting may refuse a first batch and take the second, and then never takes the first.
        try (var producer = producer(Map.of("max.in.flight.requests.per.connection", 1))) {
            for (Future<?> answer : messages.stream().map(producer::send).toList()) {
                answer.get();
            }
        }
    }

    /** Sends the numbers as text, each to the partition that is its remainder. */
    public static void sendNumbers(String topic, int partitions, int from, int to) throws Exception {
        send(IntStream.range(from, to)
                .mapToObj(number -> message(topic, number % partitions, null, String.valueOf(number)))
                .toList());
    }

    public static List<String> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(String::valueOf).toList();
    }

    /** All that was written before the call, once the transactions among it have ended. */
    public static List<ConsumerRecord<String, String>> read(String topic, String isolation) {
        List<ConsumerRecord<String, String>> messages = new ArrayList<>();
        forEach(broker(), topic, isolation, messages::add);
        return messages;
    }

    public static void forEach(
            LocalBroker from, String topic, String isolation, Consumer<ConsumerRecord<String, String>> action) {
        try (var consumer = consumer(from, isolation);
                var uncommitted = consumer(from, "read_uncommitted")) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(info -> new TopicPartition(topic, info.partition()))
                    .toList();
            Map<TopicPartition, Long> ends = uncommitted.endOffsets(partitions);
            consumer.assign(partitions);
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(20)).forEach(action);
            }
        }
    }

    public static List<String> committedValues(String topic) {
        return read(topic, "read_committed").stream().map(ConsumerRecord::value).toList();
    }

    private static KafkaConsumer<String, String> consumer(LocalBroker from, String isolation) {
        return new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        from.address(),
                        "isolation.level",
                        isolation,
                        "auto.offset.reset",
                        "earliest",
                        "fetch.max.wait.ms",
                        10),
                new StringDeserializer(),
                new StringDeserializer());
    }

    /** As the next, and throws if the job fails first. */
    public static void await(JobClient job, Callable<Boolean> condition) throws Exception {
        await(() -> job.getJobExecutionResult().isCompletedExceptionally() || condition.call());
        job.getJobExecutionResult().getNow(null);
    }

    /** Returns when the condition holds. The test's time-out ends a wait in vain. */
    public static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(100);
        }
    }
}
