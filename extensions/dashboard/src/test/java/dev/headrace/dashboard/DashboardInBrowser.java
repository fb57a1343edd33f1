package dev.headrace.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.RateLimiterStrategy;
import dev.headrace.datastream.job.JobClient;
import java.io.File;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Runs with {@code -Pbrowser}. Each wait ends when the page shows what it should, or with the test's time-out. */
class DashboardInBrowser {
    private static final String MARKUP = "<img src=x onerror=\"document.title='run'\">";

    private static ChromeDriver browser;

    @BeforeAll
    static void startBrowser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--window-size=1400,900");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    /** Given both programs, Selenium does not go looking for them online. */
    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(
                        program + " is not on the PATH. On Debian: apt-get install chromium chromium-driver"));
    }

    @AfterEach
    void leavePage() {
        browser.get("about:blank");
        // Reading the log empties it.
        browser.manage().logs().get("browser");
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    @Test
    void numbersMoveAndTheSlowOperatorIsTheBottleneck() throws Exception {
        StreamExecutionEnvironment env = Jobs.environment();
        Jobs.endless(env, RateLimiterStrategy.noOp())
                // Large records turn the buffers over quickly, so that the source often gets to read.
                .map(n -> n + " ".repeat(1000))
                .keyBy(String::strip)
                .map(String::length)
                .name("Quick")
                .map(n -> {
                    Thread.sleep(1);
                    return n;
                })
                .name(MARKUP)
                .sinkTo(new DiscardingSink<>());
        try (JobClient job = env.executeAsync(MARKUP);
                Dashboard dashboard = Dashboard.start(job, 0)) {
            browser.get(dashboard.uri().toString());

            await(".card.bottleneck li.slow", List.of(MARKUP)::equals);
            await("#diagnosis .bad", notices -> notices.toString().contains(MARKUP));
            await(".card.held-up li", rows -> rows.contains("Source: Numbers"));
            for (String figure : List.of("#read", "#runtime", ".label b", "#throughput-plot .legend")) {
                List<String> before = texts(figure);
                await(figure, now -> !now.equals(before));
            }

            assertThat(texts("#name")).containsExactly(MARKUP);
            assertThat(texts("#operators td:first-child")).contains("Quick", MARKUP);
            assertThat(texts("#plots canvas")).hasSize(4);
            assertNothingRanOrWasRefused();
        }
    }

    @Test
    void aFailureIsShownAsTextAndAClosedDashboardAsDisconnected() throws Exception {
        try (Dashboard dashboard = Dashboard.start(Jobs.failed(MARKUP), 0)) {
            browser.get(dashboard.uri().toString());

            await(".card", cards -> !cards.isEmpty());
            assertThat(texts("#status")).containsExactly("failed");
            assertThat(texts("#failure:not([hidden]) #failure-message, #failure-trace"))
                    .hasSize(2)
                    .allMatch(text -> text.contains(MARKUP));
            assertNothingRanOrWasRefused();
        }
        await("#status", List.of("disconnected")::equals);
    }

    private static void assertNothingRanOrWasRefused() {
        assertThat(texts("img[src=x]")).isEmpty();
        assertThat(browser.getTitle()).endsWith("Headrace");
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }

    private static void await(String selector, Predicate<List<String>> wanted) throws InterruptedException {
        while (!wanted.test(texts(selector))) {
            Thread.sleep(200);
        }
    }

    private static List<String> texts(String selector) {
        List<?> texts = (List<?>) browser.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)", selector);
        return texts.stream().map(String.class::cast).toList();
    }
}
