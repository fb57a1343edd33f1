package dev.headrace.manual;

import dev.headrace.manual.Sample.Line;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.SimpleJavaFileObject;

/**
 * A page's samples as one class. The page's context supplies imports and the class's members. Each sample becomes the
 * body of a method, unless a line {@code <<its first words>>} of the context puts it elsewhere.
 */
final class PageSource extends SimpleJavaFileObject {
    private static final Pattern PLACE = Pattern.compile("\\s*<<(.+)>>");

    private final List<Line> lines;

    PageSource(String className, List<Line> lines) {
        super(URI.create("page:///" + className + ".java"), Kind.SOURCE);
        this.lines = lines;
    }

    static PageSource of(String page, List<Line> context, List<Sample> samples) {
        String name = "Page_" + page.replaceAll("\\W", "_");
        List<Sample> unplaced = new ArrayList<>(samples);
        List<Line> imports = new ArrayList<>();
        List<Line> members = new ArrayList<>();
        for (Line line : context) {
            Matcher place = PLACE.matcher(line.text());
            if (place.matches()) {
                Sample sample = unplaced.stream()
                        .filter(candidate -> candidate.startsWith(place.group(1)))
                        .findFirst()
                        .orElseThrow(() -> new AssertionError(line.origin() + ": no sample starts with these words."));
                unplaced.remove(sample);
                members.addAll(sample.lines());
            } else {
                (line.text().startsWith("import ") ? imports : members).add(line);
            }
        }
        for (int i = 0; i < unplaced.size(); i++) {
            members.add(new Line("void sample" + i + "() throws Exception {", page));
            members.addAll(unplaced.get(i).lines());
            members.add(new Line("}", page));
        }
        List<Line> all = new ArrayList<>(imports);
        all.add(new Line("abstract class " + name + " {", page));
        all.addAll(members);
        all.add(new Line("}", page));
        return new PageSource(name, all);
    }

    String originOf(long lineNumber) {
        return lines.get((int) Math.max(0, lineNumber - 1)).origin();
    }

    @Override
    public String getCharContent(boolean ignoreEncodingErrors) {
        return lines.stream().map(Line::text).collect(Collectors.joining("\n"));
    }
}
