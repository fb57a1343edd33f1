package dev.headrace.examples.lookupjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookupJoinExampleTest {
    @Test
    void bothCachesJoinTheSameRows(@TempDir Path temp) throws Exception {
        String table = temp.resolve("my table 100%").toString();
        LookupJoinExample.run("make", table, "3000", "200");

        String onDisk = LookupJoinExample.run(table, "--records", "50000");
        String onHeap = LookupJoinExample.run(table, "--records", "50000", "--cache", "heap");

        assertThat(onDisk).startsWith("matches: 49500 of 50000 records").contains("records/s", "peak resident memory");
        assertThat(onHeap.lines().findFirst()).isEqualTo(onDisk.lines().findFirst());
        assertThatThrownBy(() -> LookupJoinExample.run("make", table, "1", "8")).hasMessageContaining("is not empty");
    }

    @Test
    void badArgumentsAreNamed(@TempDir Path empty) {
        assertThatThrownBy(() -> LookupJoinExample.run(empty.toString())).hasMessageContaining("There is no table");
        assertThatThrownBy(() -> LookupJoinExample.run("make", "x", "600k", "8"))
                .hasMessageContaining("ROWS");
        assertThatThrownBy(() -> LookupJoinExample.run("x", "--cash", "heap")).hasMessageContaining("--cash");
    }
}
