package dev.headrace.manual;

import static dev.headrace.manual.Checkout.ROOT;
import static dev.headrace.manual.Checkout.matches;
import static dev.headrace.manual.Checkout.pomOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BomTest {
    @Test
    void listsEveryPublishedLibraryAtTheProjectsVersion() throws IOException {
        List<String> published = new ArrayList<>();
        for (Path module : Checkout.publishedModules()) {
            published.addAll(matches("(?m)^  <artifactId>(.*)</", pomOf(module)));
        }
        published.remove("headrace-archetype");
        String bom = pomOf(ROOT.resolve("extensions/bom"));
        String version = "(?m)^  <version>(.*)</";

        assertThat(matches("<artifactId>(headrace-.*)</", bom)).containsExactlyInAnyOrderElementsOf(published);
        assertThat(matches(version, bom)).hasSize(1).isEqualTo(matches(version, pomOf(ROOT)));
    }
}
