package dev.headrace.flink.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupsStateHandle;
import org.apache.flink.runtime.state.memory.MemCheckpointStreamFactory;

class StoredFormatTest {
    private static final Path TEMP = Path.of(System.getProperty("java.io.tmpdir"));
    private static final KeyGroupRange GROUPS = KeyGroupRange.of(3, 8);

    private record Part(String name, SortedMap<Integer, String> entries) implements KeyedPart {
        @Override
        public StateHeader header() {
            return new StateHeader(name, "value", "text", new byte[] {7});
        }

        @Override
        public int[] groups() {
            return entries.keySet().stream().mapToInt(Integer::intValue).toArray();
        }

        @Override
        public long writeGroup(int group, OutputStream target) throws IOException {
            target.write(entries.get(group).getBytes(UTF_8));
            return entries.get(group).length();
        }
    }

    private static KeyGroupsStateHandle write(List<Part> parts, KeyGroupRange range) throws Exception {
        OperatorSnapshot snapshot = new OperatorSnapshot(List.of(), List.copyOf(parts), null, () -> {});
        return (KeyGroupsStateHandle) new KeyGroupWriter(snapshot, range, new MemCheckpointStreamFactory(1 << 24))
                .call()
                .getJobManagerOwnedSnapshot();
    }

    private static List<Part> partsOf(KeyGroupSpool spool) throws IOException {
        List<Part> parts = new ArrayList<>();
        for (StoredKeyedPart stored : spool.parts()) {
            Part part = new Part(stored.header().name(), new TreeMap<>());
            stored.read((group, count, bytes) -> {
                part.entries.put(group, new String(bytes.readAllBytes(), UTF_8));
                assertThat(part.entries.get(group)).hasSize((int) count);
            });
            parts.add(part);
        }
        return parts;
    }

    @Property(tries = 20, seed = "9")
    void keyGroupsComeBackInWhateverOrderFlinkOffersThem(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        List<Part> parts = List.of(new Part("a", new TreeMap<>()), new Part("b", new TreeMap<>()));
        for (Part part : parts) {
            random.ints(4, 3, 9)
                    .forEach(group -> part.entries.put(group, ("é" + group).repeat(1 + random.nextInt(40_000))));
        }
        KeyGroupsStateHandle handle = write(parts, GROUPS);
        byte[] bytes = handle.asBytesIfInMemory().orElseThrow();

        try (KeyGroupSpool spool = new KeyGroupSpool(TEMP, false)) {
            for (int group = 8; group >= 3; group--) {
                int offset = (int) handle.getOffsetForKeyGroup(group);
                spool.add(group, new ByteArrayInputStream(bytes, offset, bytes.length - offset));
            }
            assertThat(partsOf(spool)).containsExactlyInAnyOrderElementsOf(parts);
        }
    }

    @Example
    void onlyEntriesInAnotherSubtasksGroupAreRefused() throws Exception {
        assertThat(write(List.of(new Part("a", new TreeMap<>(Map.of(0, "", 3, "x")))), GROUPS))
                .isNotNull();
        assertThatThrownBy(() -> write(List.of(new Part("a", new TreeMap<>(Map.of(0, "x")))), GROUPS))
                .hasMessageContaining("key group 0");
    }

    @Example
    void theFirstFormatOfAKeyGroupStays() throws Exception {
        List<Part> parts = List.of(new Part("a", new TreeMap<>(Map.of(0, "xyz"))));
        byte[] stored = HexFormat.of()
                .parseHex("01" + "4852464c01000378797a252368850000"
                        + "4852464c010017000000000000000301610576616c756504746578740107531248f9000000");

        assertThat(write(parts, KeyGroupRange.of(0, 0)).asBytesIfInMemory().orElseThrow())
                .asHexString()
                .isEqualToIgnoringCase(HexFormat.of().formatHex(stored));
        try (KeyGroupSpool spool = new KeyGroupSpool(TEMP, true)) {
            spool.add(0, new ByteArrayInputStream(stored));
            assertThat(partsOf(spool)).isEqualTo(parts);
        }
    }

    @Example
    void anyDamagedByteOfAListIsNoticed() throws IOException {
        byte[] piece = StoredLists.encode(
                new StateHeader("offsets", "list", "long", new byte[] {1}), List.of(new byte[] {2, 3}, new byte[0]));
        assertThat(StoredLists.decode(piece, ListPart.Distribution.SPLIT).elements())
                .containsExactly(new byte[] {2, 3}, new byte[0]);

        for (int i = 0; i < piece.length; i++) {
            byte[] damaged = piece.clone();
            damaged[i] ^= 4;
            assertThatThrownBy(() -> StoredLists.decode(damaged, ListPart.Distribution.SPLIT))
                    .as("byte %d", i)
                    .isInstanceOf(IOException.class);
        }
    }
}
