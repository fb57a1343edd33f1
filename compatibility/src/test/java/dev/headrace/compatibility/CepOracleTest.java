package dev.headrace.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.compatibility.cep.BruteForce;
import dev.headrace.compatibility.cep.Cases;
import dev.headrace.compatibility.cep.FlinkFault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Random patterns beside a brute-force matcher and, with -Pflink, beside Flink. The property {@code patterns} is their number. */
class CepOracleTest {
    private static final Path JOBS = Path.of("src/test/resources/cep");
    private static final int PATTERNS = Integer.getInteger("patterns", 600);

    @TempDir
    Path folder;

    private String onHeadrace(String job) throws Exception {
        Path classes = Files.createDirectory(folder.resolve("headrace"));
        String ported = new PortImports().port(Files.readString(JOBS.resolve(job + ".java")), new HashSet<>());
        ParityJobs.compile(classes, Files.writeString(classes.resolve(job + ".java"), ported));
        Path loaded = classes.resolve("loaded");
        String printed = OwnJvm.run(classes, "-Xlog:class+load:file=\"" + loaded + '"', "-Dpatterns=" + PATTERNS, job);
        assertThat(Files.readString(loaded))
                .as("classes loaded by a job without rules")
                .contains("nfa.Matcher")
                .doesNotContain("dev.cel.", "tools.jackson.");
        return printed;
    }

    private String onFlink(String job) throws Exception {
        Path classes = Files.createDirectory(folder.resolve("flink"));
        ParityJobs.compile(classes, JOBS.resolve(job + ".java"), Path.of("src/test/resources/flink/OnLoopback.java"));
        return OwnJvm.run(classes, "-Dpatterns=" + PATTERNS, "OnLoopback", job, "hashmap");
    }

    /** What a job printed, by pattern, input and kind. */
    private record Results(Map<String, List<String>> lines) {
        static Results of(String printed) {
            return new Results(printed.lines()
                    .map(line -> line.split(" ", 4))
                    .collect(Collectors.groupingBy(
                            words -> words[0] + " " + words[1] + " " + words[2],
                            Collectors.mapping(words -> words[3], Collectors.toList()))));
        }

        List<String> timed(int pattern, int input, String kind) {
            return lines.getOrDefault(pattern + " " + input + " " + kind, List.of()).stream()
                    .sorted()
                    .toList();
        }

        List<String> matches(int pattern, int input) {
            return timed(pattern, input, "match").stream()
                    .map(line -> line.split(" ", 2)[1])
                    .sorted()
                    .toList();
        }

        boolean isRight(Cases.Spec spec, int pattern, int input) {
            return new BruteForce(spec, Cases.input(input)).accepts(matches(pattern, input));
        }
    }

    @Test
    void matchesAreThoseOfTheBruteForceMatcher() throws Exception {
        Results ours = Results.of(onHeadrace("RandomPatterns"));
        List<Cases.Spec> specs = Cases.patterns(PATTERNS);
        int withMatches = 0;
        for (int pattern = 0; pattern < specs.size(); pattern++) {
            for (int input = 0; input < Cases.INPUTS; input++) {
                assertThat(ours.isRight(specs.get(pattern), pattern, input))
                        .as("%s on %s gave %s", specs.get(pattern), Cases.input(input), ours.matches(pattern, input))
                        .isTrue();
                withMatches += ours.matches(pattern, input).isEmpty() ? 0 : 1;
            }
        }
        assertThat(withMatches).isGreaterThan(specs.size() * Cases.INPUTS / 2);
    }

    @Test
    @EnabledIfSystemProperty(named = "oracle", matches = "flink")
    void flinkDiffersOnlyWhereItHasAKnownFault() throws Exception {
        Results ours = Results.of(onHeadrace("RandomPatterns"));
        Results flinks = Results.of(onFlink("RandomPatterns"));
        List<Cases.Spec> specs = Cases.patterns(PATTERNS);
        Map<String, Integer> pairs = new TreeMap<>();
        for (int pattern = 0; pattern < specs.size(); pattern++) {
            for (int input = 0; input < Cases.INPUTS; input++) {
                pairs.merge(compare(specs, pattern, input, ours, flinks), 1, Integer::sum);
            }
        }
        System.out.println("Pairs of pattern and input: " + pairs);
    }

    private static String compare(List<Cases.Spec> specs, int pattern, int input, Results ours, Results flinks) {
        Cases.Spec spec = specs.get(pattern);
        String subject = spec + " on " + Cases.input(input);
        if (FlinkFault.of(spec).isEmpty()) {
            assertThat(ours.timed(pattern, input, "match"))
                    .as(subject)
                    .isEqualTo(flinks.timed(pattern, input, "match"));
            // Flink sets no timer for a gap, so it reports such time-outs late or never.
            if (!spec.hasGap()) {
                assertThat(ours.timed(pattern, input, "timeout"))
                        .as(subject)
                        .isEqualTo(flinks.timed(pattern, input, "timeout"));
            }
        }
        if (ours.matches(pattern, input).equals(flinks.matches(pattern, input))) {
            return "the same matches";
        }
        assertThat(ours.isRight(spec, pattern, input)).as(subject).isTrue();
        // A skip strategy may hide a wrong match, which the pattern's twin without one then shows.
        // The brute-force matcher knows no timestamps, and a match that Flink emits too early discards others.
        assertThat(!flinks.isRight(spec, pattern, input)
                        || !flinks.timed(pattern - 1, input, "match").equals(ours.timed(pattern - 1, input, "match")))
                .as("Flink is wrong on " + subject)
                .isTrue();
        return "Flink is wrong";
    }

    @Test
    void theKnownFaultsAreNotOurs() throws Exception {
        String printed = onHeadrace("KnownFaults");
        assertThat(printed).isEqualToNormalizingNewlines(Files.readString(JOBS.resolve("KnownFaults.out")));
        assertThat(printed.lines())
                .doesNotContainAnyElementsOf(Files.readAllLines(JOBS.resolve("KnownFaults.flink.out")));
    }

    @Test
    @EnabledIfSystemProperty(named = "oracle", matches = "flink")
    void flinkHasTheKnownFaults() throws Exception {
        assertThat(onFlink("KnownFaults"))
                .isEqualToNormalizingNewlines(Files.readString(JOBS.resolve("KnownFaults.flink.out")));
    }
}
