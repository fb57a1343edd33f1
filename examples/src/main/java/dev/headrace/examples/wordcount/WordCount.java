package dev.headrace.examples.wordcount;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.windowing.GlobalWindows;
import dev.headrace.examples.Terminal;
import dev.headrace.files.FileSource;
import dev.headrace.files.TextLineInputFormat;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** {@code ./run wordcount FILE...}: counts the words in UTF-8 files, most frequent first. */
public final class WordCount {
    /** How often a word occurs. */
    record Count(String word, long times) {}

    private WordCount() {}

    public static void main(String[] args) throws Exception {
        if (args.length == 0 || List.of(args).contains("")) {
            System.err.println("Usage: ./run wordcount FILE...");
            System.exit(2);
        }
        Terminal.printOrExplain(
                "wordcount",
                () -> count(Arrays.stream(args).map(Path::of).toArray(Path[]::new)).stream()
                        .map(count -> count.word() + "\t" + count.times())
                        .toList());
    }

    static List<Count> count(Path... files) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.getConfig().setProgressBarEnabled(true);
        FileSource<String> lines = FileSource.forRecordStreamFormat(new TextLineInputFormat(), files)
                .splitLargeFiles()
                .build();

        List<Count> counts = env.fromSource(lines, WatermarkStrategy.noWatermarks(), "Files")
                .flatMap(WordCount::words)
                .keyBy(Count::word)
                .window(GlobalWindows.createWithEndOfStreamTrigger())
                .sum("times")
                .executeAndCollect(Integer.MAX_VALUE);

        counts.sort(Comparator.comparingLong(Count::times).reversed().thenComparing(Count::word));
        return counts;
    }

    /** A word is a run of letters and digits, of any script, with the marks that they carry. */
    private static void words(String text, Collector<Count> out) {
        // An accent may be saved as part of its letter or after it, and both are the same word.
        String line = Normalizer.normalize(text, Normalizer.Form.NFC);
        int start = 0;
        for (int index = 0; index <= line.length(); ) {
            int character = index < line.length() ? line.codePointAt(index) : ' ';
            int next = index + Character.charCount(character);
            if (!Character.isLetterOrDigit(character) && !(index > start && isMark(character))) {
                if (index > start) {
                    out.collect(new Count(line.substring(start, index).toLowerCase(Locale.ROOT), 1));
                }
                start = next;
            }
            index = next;
        }
    }

    private static boolean isMark(int character) {
        int type = Character.getType(character);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }
}
