package dev.headrace.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichMapFunction;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DashboardTest {
    private static String get(Dashboard dashboard, String path) throws IOException {
        return ask(dashboard, "GET " + path, "Host: localhost\r\n");
    }

    /** Over a socket, since the JDK's clients do not let a caller choose the Host header. */
    private static String ask(Dashboard dashboard, String request, String headers) throws IOException {
        try (Socket socket = new Socket(
                InetAddresses.forString(dashboard.uri().getHost()),
                dashboard.uri().getPort())) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + headers + "Connection: close\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Test
    void servesThePageAndNoOtherResource() throws Exception {
        try (Dashboard dashboard = Dashboard.start(Jobs.failed("No luck"), 0)) {
            assertThat(dashboard.uri()).hasHost("127.0.0.1");
            for (String path :
                    List.of("/", "/page.js", "/page.css", "/uPlot.esm.js", "/uPlot.min.css", "/graph.json")) {
                assertThat(get(dashboard, path)).startsWith("HTTP/1.1 200").contains("default-src 'none'");
            }
            assertThat(get(dashboard, "/state.json")).contains("\"status\":\"FAILED\"", "No luck");
            assertThat(get(dashboard, "/../../MANIFEST.MF")).startsWith("HTTP/1.1 404");
        }
    }

    @Test
    void answersOnlyReadsUnderALocalName() throws Exception {
        try (Dashboard dashboard = Dashboard.start(Jobs.failed("secret"), 0)) {
            for (String host : List.of("127.0.0.1:9000", "LOCALHOST", "[::1]:80")) {
                assertThat(ask(dashboard, "HEAD /", "Host: " + host + "\r\n")).startsWith("HTTP/1.1 200");
            }
            for (String headers : List.of(
                    "",
                    "Host: shop.example\r\n",
                    "Host: localhost.shop.example\r\n",
                    "Host: localhost\r\nHost: shop.example\r\n")) {
                assertThat(ask(dashboard, "GET /state.json", headers))
                        .startsWith("HTTP/1.1 403")
                        .doesNotContain("secret");
            }
            assertThat(ask(dashboard, "POST /", "Host: localhost\r\n")).startsWith("HTTP/1.1 405");
        }
    }

    static final class Counting extends RichMapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void open(OpenContext context) {
            getRuntimeContext()
                    .getMetricGroup()
                    .addGroup("sales area", "süd")
                    .counter("open orders")
                    .inc(7);
        }

        @Override
        public Long map(Long value) {
            return value;
        }
    }

    @Test
    void metricsHoldUsersNamesAsEscapedLabels() throws Exception {
        StreamExecutionEnvironment env = Jobs.environment();
        env.setParallelism(1);
        env.fromSequence(1, 1234).map(new Counting()).name("a\"b\\c\nd").sinkTo(new DiscardingSink<>());
        try (Dashboard dashboard = Dashboard.start(Jobs.ended(env.executeAsync("Shop")), 0)) {
            String answer = get(dashboard, "/metrics");
            List<String> lines =
                    answer.substring(answer.indexOf("# HELP")).lines().toList();

            assertThat(lines)
                    .contains("headrace_running{job_name=\"Shop\"} 0")
                    .anyMatch(line -> line.matches("headrace_records_in_total\\{.*} 1234"))
                    .anyMatch(line -> line.endsWith("} 7")
                            && line.startsWith("headrace_user_metric{job_name=\"Shop\",label_sales_20_area=\"süd\","
                                    + "name=\"open orders\",operator=\"a\\\"b\\\\c\\nd\","))
                    .allMatch(line -> line.matches("# .*|\\w+\\{(\\w+=\"([^\"\\\\]|\\\\.)*\",?)+} [-.\\dE]+"))
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void closingEndsItsThreadsAndLeavesTheJobRunning() throws Exception {
        try (JobClient job = Jobs.trickling()) {
            Set<Thread> before = Thread.getAllStackTraces().keySet();
            Dashboard dashboard = Dashboard.start(job, 0);
            int port = dashboard.uri().getPort();
            assertThatThrownBy(() -> Dashboard.start(job, port))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContainingAll(":" + port, "another port");
            assertThat(get(dashboard, "/state.json")).contains("RUNNING");
            Set<Thread> started = new HashSet<>(Thread.getAllStackTraces().keySet());
            started.removeAll(before);
            // The job may still be starting threads of its own.
            started.removeIf(thread -> !thread.getName().matches("headrace-dashboard|HTTP-.*|.*timeout-task"));

            dashboard.close();
            dashboard.close();

            assertThat(started).hasSizeGreaterThan(2);
            for (Thread thread : started) {
                thread.join();
            }
            assertThatThrownBy(() -> get(dashboard, "/")).isInstanceOf(ConnectException.class);
            assertThat(job.getJobExecutionResult()).isNotDone();
        }
    }

    static final class NeverCloses {
        private NeverCloses() {}

        public static void main(String[] args) throws Exception {
            System.out.println(get(Dashboard.start(Jobs.failed("No luck"), 0), "/graph.json"));
        }
    }

    @Test
    void worksOnTheClassPathAndLetsTheJvmEnd() throws Exception {
        String classPath = String.join(
                File.pathSeparator,
                "target/test-classes",
                System.getProperty("jdk.module.path", ""),
                System.getProperty("java.class.path"));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(java, "-cp", classPath, NeverCloses.class.getName())
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(process.waitFor()).isZero();
            assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                    .contains("200 OK", "\"cards\"");
        } finally {
            process.destroyForcibly();
        }
    }
}
