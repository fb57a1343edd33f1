package dev.headrace.manual;

import dev.headrace.manual.Sample.Line;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The imports and members that a page's samples assume. */
final class Context {
    private static final Path FOLDER = Path.of("src/test/resources/contexts");

    private Context() {}

    /** Only exported packages are imported, so a sample cannot use what users do not see. */
    static List<Line> of(String page) throws IOException {
        List<Line> lines = new ArrayList<>();
        for (String exported : Checkout.matches("(?m)^ +exports (\\S+);", Checkout.descriptors())) {
            lines.add(
                    new Line("import " + exported + ".*;", "a dependency is missing in compatibility/manual/pom.xml"));
        }
        for (String name :
                List.of("every-page", Path.of(page).getFileName().toString().replace(".md", ""))) {
            Path file = FOLDER.resolve(name + ".txt");
            if (Files.exists(file)) {
                lines.addAll(Line.allOf(file.toString(), Files.readString(file)));
            }
        }
        return lines;
    }
}
