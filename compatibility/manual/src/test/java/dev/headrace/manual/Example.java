package dev.headrace.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.manual.Sample.Line;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * The body of a {@code main} method, and the text that the page says it prints.
 *
 * @param block how many blocks of code stand before it on its page
 */
record Example(String page, int block, String code, String output) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\\R(.*?)^```");

    static List<Example> allIn(String page, String markdown) {
        List<MatchResult> blocks = BLOCK.matcher(markdown).results().toList();
        List<Example> examples = new ArrayList<>();
        for (int i = 0; i + 1 < blocks.size(); i++) {
            if (blocks.get(i).group(1).equals("java")
                    && blocks.get(i + 1).group(1).equals("text")) {
                examples.add(new Example(
                        page, i, blocks.get(i).group(2), blocks.get(i + 1).group(2)));
            }
        }
        return examples;
    }

    Example replacing(String written, String actual) {
        return new Example(page, block, code.replace(written, actual), output);
    }

    /** Runs it in a JVM of its own, with {@code folder} as the working directory. */
    void check(Path folder) throws IOException, InterruptedException {
        String classPath = System.getProperty("java.class.path");
        Path source = Files.writeString(folder.resolve("Main.java"), program());
        String[] options = {"-proc:none", "-encoding", "UTF-8", "-cp", classPath, source.toString()};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, options))
                .as("the compiler's status for %s", page)
                .isZero();

        Path out = folder.resolve("stdout");
        Path err = folder.resolve("stderr");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder = new ProcessBuilder(java, "-Xmx1g", "-XX:+UseG1GC", "-XX:TieredStopAtLevel=1", "Main");
        builder.environment().put("CLASSPATH", folder + File.pathSeparator + classPath);
        Process process = builder.directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor(100, TimeUnit.SECONDS) && process.exitValue() == 0)
                    .withFailMessage("The example of %s did not end well:%n%s", page, Files.readString(err))
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        String printed = Files.readString(out);
        assertThat(isShownAs(printed))
                .withFailMessage("The example of %s prints%n%s%nbut the page shows%n%s", page, printed, output)
                .isTrue();
    }

    /** In the page's text, an ellipsis stands for anything within a line. */
    boolean isShownAs(String printed) {
        String pattern =
                Stream.of(output.strip().split("…", -1)).map(Pattern::quote).collect(joining(".*"));
        return printed.strip().lines().collect(joining("\n")).matches(pattern);
    }

    /** An example gets the page's imports, but none of its members. */
    private String program() throws IOException {
        String imports = Context.of(page).stream()
                .map(Line::text)
                .filter(line -> line.startsWith("import "))
                .collect(joining("\n"));
        return imports + "\nclass Main { public static void main(String[] args) throws Exception {\n" + code + "}}";
    }
}
