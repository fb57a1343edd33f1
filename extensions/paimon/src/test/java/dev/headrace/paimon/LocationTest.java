package dev.headrace.paimon;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The check before a move to Flink knows a local folder by its {@code file:} URI. */
class LocationTest {
    @Test
    void holdsALocalFolderAsAFileUri() {
        assertThat(new Location.Folder(URI.create("/var/shops"), Map.of()).uri())
                .hasScheme("file");
        assertThat(warehouse(Map.of("warehouse", "/var/my lake")))
                .hasScheme("file")
                .hasPath("/var/my lake");
        assertThat(warehouse(Map.of("warehouse", "s3://bucket/lake"))).hasScheme("s3");
        assertThat(warehouse(Map.of("warehouse", "lake", "metastore", "rest"))).isNull();
    }

    private static URI warehouse(Map<String, String> options) {
        return new Location.InCatalog(options, "default.shops").warehouse();
    }
}
