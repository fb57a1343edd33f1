package dev.headrace.examples.wordcount;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.examples.wordcount.WordCount.Count;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WordCountTest {
    @TempDir
    Path folder;

    @Test
    void countsWordsOfAnyScriptMostFrequentFirst() throws Exception {
        Path first = Files.writeString(
                folder.resolve("first"), "Caf\u00e9, CAF\u00c9! \u041c\u0438\u0440 r2d2\r\n\ud801\udc00\ud83d\ude00b");
        Path second = Files.writeString(folder.resolve("second"), "caf\u00e9_\u043c\u0438\u0440");

        assertThat(WordCount.count(first, second))
                .containsExactly(
                        new Count("caf\u00e9", 3),
                        new Count("\u043c\u0438\u0440", 2),
                        new Count("b", 1),
                        new Count("r2d2", 1),
                        new Count("\ud801\udc28", 1));
    }

    @Test
    void marksBelongToTheirLettersHoweverTheyAreSaved() throws Exception {
        String hindi = "\u0939\u093f\u0928\u094d\u0926\u0940";
        Path file = Files.writeString(folder.resolve("marks"), "caf\u00e9 cafe\u0301 \u0301 " + hindi);

        assertThat(WordCount.count(file)).containsExactly(new Count("caf\u00e9", 2), new Count(hindi, 1));
    }

    @Test
    void aFileThatIsSplitGivesTheCountsOfAPlainLoop() throws Exception {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        while (text.length() < 2_500_000) {
            text.append("aB\u00c9\u6d417 \n-".charAt(random.nextInt(8)));
        }
        Map<String, Long> expected = Pattern.compile("[\\p{L}\\p{Nd}]+")
                .matcher(text)
                .results()
                .collect(Collectors.groupingBy(word -> word.group().toLowerCase(Locale.ROOT), Collectors.counting()));

        List<Count> counts = WordCount.count(Files.writeString(folder.resolve("large"), text));

        assertThat(counts.stream().collect(Collectors.toMap(Count::word, Count::times)))
                .isEqualTo(expected);
    }
}
