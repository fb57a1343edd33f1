package dev.headrace.manual;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A block of Java in a page of the manual. */
record Sample(List<Line> lines) {
    private static final Pattern OPENING = Pattern.compile("[\\s>]*(```+|~~~+)\\s*(?i:java)\\b.*");
    private static final Pattern CLOSING = Pattern.compile("[\\s>]*(```+|~~~+)\\s*");

    /** A line of source, and the file and line that an error in it is reported at. */
    record Line(String text, String origin) {
        static List<Line> allOf(String file, String text) {
            List<Line> lines = new ArrayList<>();
            text.lines().forEach(line -> lines.add(new Line(line, file + ":" + (lines.size() + 1))));
            return lines;
        }
    }

    static List<Sample> allIn(String page, String markdown) {
        List<Sample> samples = new ArrayList<>();
        List<Line> open = null;
        for (Line line : Line.allOf(page, markdown)) {
            if (open == null) {
                if (OPENING.matcher(line.text()).matches()) {
                    open = new ArrayList<>();
                    samples.add(new Sample(open));
                }
            } else if (CLOSING.matcher(line.text()).matches()) {
                open = null;
            } else {
                // A class whose body is left out can only be compiled as an abstract one.
                String text = line.text().replaceFirst("^(?:final )?(class .*) \\{ \\.\\.\\. }$", "abstract $1 {}");
                open.add(new Line(text, line.origin()));
            }
        }
        return samples;
    }

    boolean startsWith(String words) {
        return lines.get(0).text().strip().startsWith(words);
    }

    boolean isModuleDescriptor() {
        return startsWith("module ");
    }
}
