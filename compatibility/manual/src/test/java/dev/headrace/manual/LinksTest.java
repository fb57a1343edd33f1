package dev.headrace.manual;

import static dev.headrace.manual.Checkout.ROOT;
import static dev.headrace.manual.Checkout.matches;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Follows the links between the pages of the manual. */
class LinksTest {
    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        for (String page : Checkout.pages()) {
            assertThat(brokenLinks(page, Checkout.read(page))).as(page).isEmpty();
        }
    }

    @Test
    void aMissingFileOrHeadingIsFound() throws IOException {
        String text = "[a](gone.md) [b](../README.md#gone) [c](../README.md#limits) [d](https://example.org)";
        assertThat(brokenLinks("docs/page.md", text)).containsExactly("gone.md", "../README.md#gone");
    }

    private static List<String> brokenLinks(String page, String markdown) throws IOException {
        List<String> broken = new ArrayList<>();
        for (String link : linksIn(markdown)) {
            Path file = target(page, link);
            String anchor = link.replaceFirst("[^#]*#?", "");
            if (!Files.exists(file) || !(anchor.isEmpty() || anchorsOf(file).contains(anchor))) {
                broken.add(link);
            }
        }
        return broken;
    }

    private static List<String> linksIn(String markdown) {
        return matches("]\\((?!https?:)([^)]+)\\)", withoutCode(markdown));
    }

    private static Path target(String page, String link) {
        String file = link.replaceFirst("#.*", "");
        return (file.isEmpty() ? ROOT.resolve(page) : ROOT.resolve(page).resolveSibling(file)).normalize();
    }

    /** The anchors that GitHub gives to the headings. */
    private static List<String> anchorsOf(Path file) throws IOException {
        return matches("(?m)^#+ (.*)", withoutCode(Files.readString(file))).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String withoutCode(String markdown) {
        return markdown.replaceAll("(?s)```.*?```", "");
    }
}
