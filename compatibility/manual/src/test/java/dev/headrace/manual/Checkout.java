package dev.headrace.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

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
