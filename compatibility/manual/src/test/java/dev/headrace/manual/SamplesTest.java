package dev.headrace.manual;

import static dev.headrace.manual.Checkout.matches;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** Compiles every block of Java in the README and the manual. CONTRIBUTING.md says how to add a page. */
class SamplesTest {
    private final List<String> errors = new ArrayList<>();

    @Test
    void everySampleCompiles() throws IOException {
        List<PageSource> sources = new ArrayList<>();
        for (Map.Entry<String, List<Sample>> page : samplesByPage().entrySet()) {
            sources.add(PageSource.of(
                    page.getKey(),
                    Context.of(page.getKey()),
                    page.getValue().stream()
                            .filter(sample -> !sample.isModuleDescriptor())
                            .toList()));
        }
        javac(sources).analyze();
        assertThat(errors).withFailMessage(String.join("\n", errors)).isEmpty();
    }

    /** A descriptor cannot share a compilation with classes on the class path. */
    @Test
    void everyModuleDescriptorParsesAndNamesRealModules() throws IOException {
        List<String> modules = matches("(?m)^module (\\S+) \\{", Checkout.descriptors());
        List<Sample> samples = samplesByPage().values().stream()
                .flatMap(List::stream)
                .filter(Sample::isModuleDescriptor)
                .toList();
        assertThat(samples).isNotEmpty();
        for (Sample sample : samples) {
            PageSource source = new PageSource("module-info", sample.lines());
            javac(List.of(source)).parse();
            assertThat(matches("(dev\\.headrace[\\w.]*)", source.getCharContent(true)))
                    .isSubsetOf(modules);
        }
        assertThat(errors).isEmpty();
    }

    @Test
    void aWrongSampleIsReportedAtItsLine() throws IOException {
        String page = """
                Text.

                - An item:
                  ```java
                  env.setParallelism(2);
                  env.setParallelism("two");
                  ```
                """;
        javac(List.of(PageSource.of("wrong.md", Context.of("wrong.md"), Sample.allIn("wrong.md", page))))
                .analyze();
        assertThat(errors).singleElement().asString().startsWith("wrong.md:6: ");
    }

    private JavacTask javac(List<PageSource> sources) {
        DiagnosticListener<JavaFileObject> listener = found -> {
            if (found.getKind() == Diagnostic.Kind.ERROR) {
                String origin =
                        found.getSource() instanceof PageSource page ? page.originOf(found.getLineNumber()) : "";
                errors.add(origin + ": " + found.getMessage(null));
            }
        };
        List<String> options = List.of("-proc:none", "-classpath", System.getProperty("java.class.path"));
        return (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, listener, options, null, sources);
    }

    private static Map<String, List<Sample>> samplesByPage() throws IOException {
        Map<String, List<Sample>> samples = new LinkedHashMap<>();
        for (String page : Checkout.pages()) {
            samples.put(page, Sample.allIn(page, Checkout.read(page)));
        }
        assertThat(samples.get("README.md")).isNotEmpty();
        return samples;
    }
}
