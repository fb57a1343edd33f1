package dev.headrace.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The project's own files. */
final class Checkout {
    static final Path ROOT = Path.of("../..");

    private Checkout() {}

    static List<Path> publishedModules() throws IOException {
        List<Path> published = new ArrayList<>();
        for (String module : matches("<module>(.*)</module>", pomOf(ROOT))) {
            if (!pomOf(ROOT.resolve(module)).contains("<maven.install.skip>true")) {
                published.add(ROOT.resolve(module));
            }
        }
        return published;
    }

    /** The Markdown files at the root and under docs/, by their paths from the root. */
    static List<String> pages() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .map(file -> ROOT.relativize(file).toString().replace('\\', '/'))
                    .filter(page -> page.endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    static String read(String page) throws IOException {
        return Files.readString(ROOT.resolve(page));
    }

    /** The text of all published module descriptors. */
    static String descriptors() throws IOException {
        StringBuilder text = new StringBuilder();
        for (Path module : publishedModules()) {
            Path descriptor = module.resolve("src/main/java/module-info.java");
            if (Files.exists(descriptor)) {
                text.append(Files.readString(descriptor));
            }
        }
        return text.toString();
    }

    static String pomOf(Path module) throws IOException {
        return Files.readString(module.resolve("pom.xml"));
    }

    /** The first group of each match. */
    static List<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
