import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.kafka.broker.LocalBroker;
import dev.headrace.kafka.schema.HeadraceSerde;
import dev.headrace.kafka.schema.SimpleStringSchema;
import dev.headrace.kafka.sink.KafkaRecordSerializationSchema;
import dev.headrace.kafka.sink.KafkaSink;
import dev.headrace.kafka.source.KafkaSource;
import java.io.ObjectOutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Usage: WriteRelease FOLDER, with the jars of commit 34ab5aa, its test broker and Flink on the class path. It wrote the
 * other files in this folder.
 *
 * <p>Each job copies the numbers of NAME-in to NAME-out. In what it leaves, the numbers below 50 are committed, those below
 * 100 are read and held but not written, and those below 150 are unread. The broker's data is kept too, since it has the
 * topics' ids and the sinks' markers.
 */
public class WriteRelease {
    static final AtomicInteger READ = new AtomicInteger();
    static LocalBroker broker;
    static Path target;

    public static void main(String[] args) throws Exception {
        target = Path.of(args[0]);
        broker = new LocalBroker();
        for (String name : List.of("checkpoint", "savepoint", "flink")) {
            for (String topic : List.of(name + "-in", name + "-out")) {
                broker.createTopic(topic, 2);
                configure(topic, "retention.ms", "-1");
            }
        }
        checkpoint();
        savepoint();
        flink();
        zipBroker();
        letter();
        Runtime.getRuntime().halt(0);
    }

    /** The numbers from 50 on have a timestamp that the broker refuses, so this release can never start the job again. */
    static void checkpoint() throws Exception {
        JobClient job = start("checkpoint", Map.of("execution.checkpointing.dir", target.resolve("checkpoints").toString()));
        read("checkpoint", 0, 50);
        job.triggerSavepoint(scratch()).get();
        Thread.sleep(3000);
        read("checkpoint", 50, 100);
        job.triggerSavepoint(scratch()).get();
        awaitFailure(job);
        send("checkpoint", 100, 150);
    }

    /** While the output is compacted, it refuses the messages, which have no key. */
    static void savepoint() throws Exception {
        JobClient job = start("savepoint", Map.of());
        read("savepoint", 0, 50);
        job.triggerSavepoint(scratch()).get();
        Thread.sleep(3000);
        configure("savepoint-out", "cleanup.policy", "compact");
        read("savepoint", 50, 100);
        copy(Path.of(job.triggerSavepoint(scratch()).get()), "savepoint");
        awaitFailure(job);
        configure("savepoint-out", "cleanup.policy", "delete");
        send("savepoint", 100, 150);
    }

    /** On Flink, only a savepoint that stops the job commits. */
    static void flink() throws Exception {
        JobClient first = start("flink", Map.of("headrace.runner", "flink"));
        read("flink", 0, 50);
        String stopped = first.stopWithSavepoint(false, scratch()).get();
        JobClient second = start("flink", Map.of("headrace.runner", "flink", "execution.state-recovery.path", stopped));
        read("flink", 50, 100);
        copy(Path.of(URI.create(second.triggerSavepoint(scratch()).get())), "flink-savepoint");
        second.close();
        send("flink", 100, 150);
    }

    static JobClient start(String name, Map<String, String> settings) throws Exception {
        var env = StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(settings));
        env.setParallelism(2).enableCheckpointing(36_000_000);
        var source = KafkaSource.<String>builder()
                .setBootstrapServers(broker.address())
                .setTopics(name + "-in")
                .setValueOnlyDeserializer(new SimpleStringSchema());
        var sink = KafkaSink.<String>builder()
                .setBootstrapServers(broker.address())
                .setRecordSerializer(KafkaRecordSerializationSchema.builder()
                        .setTopic(name + "-out")
                        .setValueSerializationSchema(new SimpleStringSchema())
                        .build());
        boolean endless = name.equals("checkpoint");
        WatermarkStrategy<String> times = WatermarkStrategy.<String>noWatermarks()
                .withTimestampAssigner((text, time) -> endless && Integer.parseInt(text) >= 50 ? Long.MAX_VALUE : time);
        env.fromSource(source.build(), times, "input")
                .filter(text -> READ.incrementAndGet() > 0)
                .sinkTo(sink.build());
        return env.executeAsync(name);
    }

    static void read(String name, int from, int to) throws Exception {
        READ.set(0);
        send(name, from, to);
        while (READ.get() < to - from) {
            Thread.sleep(50);
        }
    }

    static void send(String name, int from, int to) {
        var settings = Map.<String, Object>of("bootstrap.servers", broker.address());
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            for (int number = from; number < to; number++) {
                producer.send(new ProducerRecord<>(name + "-in", number % 2, null, String.valueOf(number)));
            }
        }
    }

    static void awaitFailure(JobClient job) throws InterruptedException {
        try {
            job.getJobExecutionResult().get();
            throw new IllegalStateException("The commit went through.");
        } catch (ExecutionException expected) {
            System.out.println(expected.getMessage());
        }
    }

    static void configure(String topic, String key, String value) throws Exception {
        var change = new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET);
        broker.admin()
                .incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), List.of(change)))
                .all()
                .get();
        Thread.sleep(500);
    }

    static String scratch() throws Exception {
        return Files.createTempDirectory("savepoints").toString();
    }

    static void copy(Path savepoint, String name) throws Exception {
        Path folder = Files.createDirectories(target.resolve(name));
        try (Stream<Path> files = Files.list(savepoint)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
    }

    /** Without its key, and without the indexes, which it makes again. */
    static void zipBroker() throws Exception {
        Path data = Path.of(broker.admin().describeLogDirs(List.of(1)).allDescriptions().get().get(1).keySet().iterator().next());
        var stop = LocalBroker.class.getDeclaredMethod("stop");
        stop.setAccessible(true);
        stop.invoke(broker);
        try (var zip = new ZipOutputStream(Files.newOutputStream(target.resolve("broker.zip")));
                Stream<Path> files = Files.walk(data)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                if (!file.toString().matches(".*(index|\\.p12|\\.lock|cleanshutdown)")) {
                    zip.putNextEntry(new ZipEntry(data.relativize(file).toString()));
                    Files.copy(file, zip);
                }
            }
        }
    }

    static void letter() throws Exception {
        DeadLetter letter = new DeadLetter("topic orders, partition 1", "offset 42", new byte[] {'a', -1}, "It is not UTF-8.");
        Files.write(target.resolve("letter.message"), HeadraceSerde.of(DeadLetter.class).serialize(letter));
        try (var out = new ObjectOutputStream(Files.newOutputStream(target.resolve("letter.ser")))) {
            out.writeObject(letter);
        }
    }
}
