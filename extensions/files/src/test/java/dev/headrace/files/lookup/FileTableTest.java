package dev.headrace.files.lookup;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.files.CsvReaderFormat;
import dev.headrace.files.JsonReaderFormat;
import dev.headrace.testkit.LookupProbe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileTableTest {
    private static final LookupCache FULL = LookupCache.heap().withRefreshInterval(Duration.ofMillis(5));

    public record Country(String isoCode, String name) {}

    @TempDir
    Path folder;

    private Path publish(String name, String text) throws IOException {
        return Files.move(Files.writeString(folder.resolve(".draft"), text), folder.resolve(name), ATOMIC_MOVE);
    }

    private FileTable<Country> csv() {
        return FileTable.of(CsvReaderFormat.forPojo(Country.class), folder);
    }

    @Test
    void filesThatChangeComeAndGoShowInTheJoin() throws Exception {
        publish("a.csv", "Name;ISO code\nFrance;FR\n");
        try (var join = LookupProbe.of(csv(), String.class, FULL, "isoCode")) {
            assertThat(join.rowsOf("FR")).containsExactly(new Country("FR", "France"));

            publish("a.csv", "iso_code,name\nFR,Frankreich\n");
            Path more = publish("b.csv", "iso_code,name\nFR,Francia\n");
            join.awaitRows("FR", List.of(new Country("FR", "Frankreich"), new Country("FR", "Francia")));

            Files.delete(more);
            join.awaitRows("FR", List.of(new Country("FR", "Frankreich")));
        }
    }

    @Test
    void aFileIsNotLoadedWhileItIsBeingWritten() throws Exception {
        publish("a.csv", "iso_code,name\nFR,France\n");
        try (LookupReader<Country> reader = csv().open()) {
            reader.readAll(row -> {});
            assertThat(reader.readChanges(null)).isTrue();
            publish("a.csv", "iso_code,name\n");
            assertThat(reader.readChanges(null)).isTrue();
            publish("a.csv", "iso_code,name\nFR,Francia\n");
            assertThat(reader.readChanges(null)).isTrue();
            assertThat(reader.readChanges(null)).isFalse();
        }
        try (LookupReader<Country> reader = csv().open()) {
            assertThatThrownBy(() -> reader.readAll(row -> publish("a.csv", "")))
                    .hasMessageContaining("a.csv changed while it was being read");
        }
    }

    @Test
    void aBadRowFailsTheJobWithItsPlace() throws Exception {
        Path file = publish("a.jsonl", "{\"isoCode\": \"FR\", \"name\": \"France\"}\n{\"isoCode\": [}\n");
        FileTable<Country> table = FileTable.of(JsonReaderFormat.forPojo(Country.class), file);
        try (var join = LookupProbe.of(table, String.class, FULL, "isoCode")) {
            assertThatThrownBy(() -> join.rowsOf("FR")).hasMessageContainingAll("a.jsonl", "line 2");
        }
    }
}
