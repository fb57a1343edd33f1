package dev.headrace.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.job.SavepointFormatType;
import dev.headrace.libraries.SampleJob.Role;
import dev.headrace.libraries.SampleJob.Use;
import dev.headrace.libraries.avro.Flight;
import dev.headrace.serializers.BinaryCodec;
import dev.headrace.serializers.keys.Spellings;
import dev.headrace.testkit.SerializerLaws;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.avro.util.Utf8;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What release 1 stored, and what another JVM stores today, comes back with the right values. */
class StoredSamplesTest {
    private static final Set<Sample> SPELLED_IN_SEVERAL_WAYS = EnumSet.of(
            Sample.DYNAMIC,
            Sample.ANY_MESSAGE,
            Sample.PROTO_SET,
            Sample.AVRO_GENERIC,
            Sample.SPECIFIC_AS_GENERIC,
            Sample.EAGER_HASH,
            Sample.URI_VALUE,
            Sample.PAGE,
            Sample.INET,
            Sample.SOCKET,
            Sample.BITS,
            Sample.UNDECLARED,
            Sample.IN_KRYO,
            Sample.GUAVA_LIST,
            Sample.GUAVA_SET,
            Sample.GUAVA_MAP,
            Sample.JODA_TIME,
            Sample.JODA_DAY,
            Sample.SCALA_OPTION,
            Sample.SCALA_LIST,
            Sample.KOTLIN_DATA);

    @TempDir
    static Path released;

    @TempDir
    Path scratch;

    @BeforeAll
    static void unpackValues() throws IOException {
        unpack("values/", released);
    }

    static Path unpack(String prefix, Path folder) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(StoredSamplesTest.class.getResourceAsStream("/release-1.zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (entry.getName().startsWith(prefix) && !entry.isDirectory()) {
                    Path file = folder.resolve(entry.getName());
                    Files.createDirectories(file.getParent());
                    Files.copy(zip, file);
                }
            }
        }
        return folder.resolve(prefix);
    }

    static Stream<Sample> releasedSamples() {
        return Stream.of(Sample.values()).filter(sample -> Files.exists(released.resolve("values/" + sample)));
    }

    @ParameterizedTest
    @MethodSource("releasedSamples")
    void releasedValuesOpen(Sample sample) throws IOException {
        checkValues(sample, released, true);
    }

    private static void checkValues(Sample sample, Path folder, boolean withSnapshot) throws IOException {
        List<byte[]> lines = Files.readAllLines(folder.resolve("values/" + sample)).stream()
                .map(HexFormat.of()::parseHex)
                .toList();
        BinaryCodec<Object> codec = BinaryCodec.of(sample.type);
        if (withSnapshot) {
            codec.accept(lines.get(sample.count));
        }
        for (int number = 0; number < sample.count; number++) {
            Object value = codec.fromBytes(lines.get(number));
            assertThat(sample.is(number, value))
                    .as("%s %d: %s", sample, number, value)
                    .isTrue();
        }
    }

    /** A JVM remembers every snapshot that it has read, so this needs one of its own. */
    @Test
    @Tag("slow")
    void releasedValuesOpenWithoutTheirSnapshots() throws Exception {
        NewJvm.run(WithoutSnapshots.class, released.toString());
    }

    public static final class WithoutSnapshots {
        private WithoutSnapshots() {}

        public static void main(String[] arguments) throws IOException {
            released = Path.of(arguments[0]);
            for (Sample sample : releasedSamples().toList()) {
                checkValues(sample, released, false);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    @Tag("slow")
    void releasedStateRestores(String backEnd) throws Exception {
        checkState(unpack(backEnd + "/", scratch), backEnd, 2);
    }

    private void checkState(Path folder, String backEnd, int rounds) throws Exception {
        List<Use> uses = Files.readAllLines(folder.resolve("uses")).stream()
                .map(Use::parse)
                .toList();
        Map<String, String> fromSavepoint =
                new HashMap<>(Map.of("state.backend.type", backEnd, "parallelism.default", "1"));
        fromSavepoint.put(
                "execution.state-recovery.path", folder.resolve("savepoint").toString());
        // After the first time, on what the time before wrote.
        for (int round = 0; round < rounds; round++) {
            fromSavepoint.put("execution.state-recovery.path", findAll(uses, fromSavepoint));
            fromSavepoint.put("parallelism.default", "3");
            findAll(uses, StoreSamples.withCheckpoints(backEnd, folder));
        }
    }

    private String findAll(List<Use> uses, Map<String, String> settings) throws Exception {
        Map<String, String> answers = SampleJob.run(uses, settings, scratch, SavepointFormatType.NATIVE);
        String savepoint = answers.remove("savepoint");
        assertThat(answers).hasSizeGreaterThan(uses.size());
        answers.values().removeIf("found"::equals);
        assertThat(answers).isEmpty();
        return savepoint;
    }

    @Test
    @Tag("slow")
    @Timeout(300)
    void whatAnotherJvmStoresTodayComesBack() throws Exception {
        Path folder = scratch.resolve("stored");
        NewJvm.run(Today.class, folder.toString(), scratch.toString());
        for (Sample sample : Sample.values()) {
            checkValues(sample, folder, false);
        }
        for (String backEnd : StoreSamples.BACK_ENDS) {
            checkState(folder.resolve(backEnd), backEnd, 1);
        }
    }

    /** Stores each sample in every role but those that are refused. */
    public static final class Today {
        private Today() {}

        public static void main(String[] arguments) throws Exception {
            Path folder = Path.of(arguments[0]);
            for (Sample sample : Sample.values()) {
                StoreSamples.storeValues(sample, Files.createDirectories(folder.resolve("values")));
            }
            for (String backEnd : StoreSamples.BACK_ENDS) {
                List<Use> uses = SampleJob.everyUse().stream()
                        .filter(use -> use.role() != Role.KEY || use.sample() != Sample.SCALA_LIST)
                        .filter(use -> use.role() != Role.MAP_KEY
                                || backEnd.equals("hashmap")
                                || !SPELLED_IN_SEVERAL_WAYS.contains(use.sample()))
                        .toList();
                StoreSamples.storeState(
                        uses, backEnd, Files.createDirectories(folder.resolve(backEnd)), Path.of(arguments[1]));
            }
        }
    }

    /** RocksDB compares a map's keys by their bytes. */
    @Test
    void keysThatAreSpelledInSeveralWaysAreKnownToBe() {
        assertThat(Stream.of(Sample.values())
                        .filter(sample -> Spellings.causeOfVariety(sample.type) != null
                                && Spellings.uniform(sample.type) == null))
                .containsExactlyInAnyOrderElementsOf(SPELLED_IN_SEVERAL_WAYS);
    }

    @Test
    void anAvroKeyOfAMapHasOneSpelling() {
        Flight other = Sample.flight(0);
        other.setNumber(new Utf8("f0"));
        UnaryOperator<Object> uniform = Spellings.uniform(Sample.AVRO.type);
        BinaryCodec<Object> codec = BinaryCodec.of(Sample.AVRO.type);
        assertThat(codec.toBytes(uniform.apply(other))).isEqualTo(codec.toBytes(uniform.apply(Sample.flight(0))));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SCALA_LIST") // No key, which only its first value shows.
    @Tag("slow")
    void theLawsOfASerializerHold(Sample sample) {

        SerializerLaws.check(
                sample.type,
                IntStream.range(0, sample.count).mapToObj(sample::value).toList());
    }
}
