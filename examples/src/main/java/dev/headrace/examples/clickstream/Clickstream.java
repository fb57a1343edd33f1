package dev.headrace.examples.clickstream;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.headrace.dashboard.Dashboard;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DataGeneratorSource;
import dev.headrace.datastream.connector.RateLimiterStrategy;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.SlidingEventTimeWindows;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.types.TypeInformation;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/** {@code ./run clickstream [--dashboard PORT]}: follows a shop's sessions, top pages and late clicks until Ctrl-C. */
public final class Clickstream {
    private static final Duration REPORT_INTERVAL = ofSeconds(2);
    private static final OutputTag<Click> LATE = new OutputTag<>("late") {};

    record Views(String page, long count) {}

    /** One visit, or the sum of several. */
    record Visits(long count, long clicks, long purchases) {
        Visits plus(Visits other) {
            return new Visits(count + other.count, clicks + other.clicks, purchases + other.purchases);
        }
    }

    private Clickstream() {}

    public static void main(String[] args) throws Exception {
        OptionalInt port = dashboardPort(args);
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.enableCheckpointing(REPORT_INTERVAL.toMillis());
        long now = System.currentTimeMillis();
        report(clicks(
                        env,
                        new Visitors(now, now),
                        Long.MAX_VALUE,
                        RateLimiterStrategy.perSecond(Visitors.CLICKS_PER_SECOND)))
                .print()
                .name("Report")
                .setParallelism(1);

        System.out.println("Following " + Visitors.CLICKS_PER_SECOND + " clicks a second. Ctrl-C stops.");
        JobClient job = env.executeAsync("Clickstream");
        port.ifPresent(number -> showDashboard(job, number));
        // Draining, unlike cancelling, reports the windows that are still open.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            job.drain().join();
            System.out.println("Stopped.");
        }));
        job.getJobExecutionResult().join();
    }

    private static OptionalInt dashboardPort(String[] args) {
        if (args.length == 0) {
            return OptionalInt.empty();
        }
        if (args.length != 2
                || !args[0].equals("--dashboard")
                || !args[1].matches("\\d{1,5}")
                || Integer.parseInt(args[1]) > 65_535) {
            System.err.println("Usage: ./run clickstream [--dashboard PORT], with a port from 0 (any) to 65535");
            System.exit(2);
        }
        return OptionalInt.of(Integer.parseInt(args[1]));
    }

    private static void showDashboard(JobClient job, int port) {
        try {
            System.out.println(
                    "The dashboard is at " + Dashboard.start(job, port).uri());
        } catch (UncheckedIOException e) {
            job.close();
            System.err.println("clickstream: " + e.getMessage());
            System.exit(1);
        }
    }

    static DataStream<Click> clicks(
            StreamExecutionEnvironment env, Visitors visitors, long count, RateLimiterStrategy rate) {
        return env.fromSource(
                        new DataGeneratorSource<>(visitors, count, rate, TypeInformation.of(Click.class)),
                        WatermarkStrategy.<Click>forBoundedOutOfOrderness(ofMillis(300))
                                .withTimestampAssigner((click, previous) -> click.time()),
                        "Clicks")
                .setParallelism(1);
    }

    static DataStream<String> report(DataStream<Click> clicks) {
        // A click counts in those of its windows that are still open. They are longer than any click is delayed.
        DataStream<String> topPages = clicks.map(click -> new Views(click.page(), 1))
                .name("Page views")
                .keyBy(Views::page)
                .window(SlidingEventTimeWindows.of(ofSeconds(20), REPORT_INTERVAL))
                .sum("count")
                .name("Views in 20 s")
                .windowAll(TumblingEventTimeWindows.of(REPORT_INTERVAL))
                .apply(Clickstream::rank)
                .name("Top pages");

        SingleOutputStreamOperator<Visits> sessions = clicks.keyBy(Click::visitor)
                .window(EventTimeSessionWindows.withGap(ofSeconds(3)))
                .sideOutputLateData(LATE)
                .apply(Clickstream::summarize)
                .name("Sessions");
        DataStream<String> totals = sessions.windowAll(TumblingEventTimeWindows.of(REPORT_INTERVAL))
                .reduce(Visits::plus, Clickstream::describe)
                .name("Session totals");

        DataStream<String> late = sessions.getSideOutput(LATE)
                .map(click -> clock(click.time()) + "  late      visitor " + click.visitor() + " on " + click.page())
                .name("Late clicks");
        return topPages.union(totals, late);
    }

    private static void rank(TimeWindow window, Iterable<Views> pages, Collector<String> out) {
        out.collect(StreamSupport.stream(pages.spliterator(), false)
                .sorted(Comparator.comparingLong(Views::count).reversed().thenComparing(Views::page))
                .limit(3)
                .map(views -> views.page() + " " + views.count())
                .collect(Collectors.joining(", ", clock(window.getEnd()) + "  top 20 s  ", "")));
    }

    private static void summarize(Long visitor, TimeWindow session, Iterable<Click> clicks, Collector<Visits> out) {
        long count = 0;
        long purchases = 0;
        for (Click click : clicks) {
            count++;
            purchases += click.page().equals(Visitors.PURCHASE) ? 1 : 0;
        }
        out.collect(new Visits(1, count, purchases));
    }

    private static void describe(TimeWindow window, Iterable<Visits> total, Collector<String> out) {
        Visits visits = total.iterator().next();
        out.collect(clock(window.getEnd()) + "  sessions  " + visits.count() + " ended, with " + visits.clicks()
                + " clicks and " + visits.purchases() + " purchases");
    }

    private static String clock(long time) {
        return DateTimeFormatter.ofPattern("HH:mm:ss")
                .format(Instant.ofEpochMilli(time).atZone(ZoneId.systemDefault()));
    }
}
