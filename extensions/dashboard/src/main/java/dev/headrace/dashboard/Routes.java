package dev.headrace.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.headrace.datastream.job.JobClient;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;

/** Decides who is answered, and with what. */
final class Routes implements HttpHandler {
    // A site can point its own name at 127.0.0.1, but the browser then sends that name. A tunnel may change the port.
    private static final Pattern LOCAL_HOST =
            Pattern.compile("(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d{1,5})?", Pattern.CASE_INSENSITIVE);
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            + "require-trusted-types-for 'script'";

    private final JobClient job;
    private final Sampler sampler;
    // Both are slow to load, so they wait for the first visitor.
    private final Supplier<JsonMapper> json = Suppliers.memoize(() -> new JsonMapper());
    private final Supplier<Drawing> drawing;

    @SuppressWarnings("ArrayRecordComponent") // Answers are sent once, and never compared.
    private record Answer(int status, String type, byte[] body) {
        static Answer refusal(int status, String reason) {
            return new Answer(status, "text/plain; charset=utf-8", (reason + "\n").getBytes(UTF_8));
        }
    }

    Routes(JobClient job, Sampler sampler) {
        this.job = job;
        this.sampler = sampler;
        drawing = Suppliers.memoize(() -> GraphLayout.of(job.getStats()));
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Answer answer = answer(exchange);
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Type", answer.type());
            headers.set("Content-Security-Policy", POLICY);
            headers.set("Cross-Origin-Resource-Policy", "same-origin");
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("Cache-Control", "no-store");
            headers.set("Allow", "GET, HEAD");
            if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.sendResponseHeaders(answer.status(), -1);
            } else {
                exchange.sendResponseHeaders(answer.status(), answer.body().length);
                exchange.getResponseBody().write(answer.body());
            }
        }
    }

    private Answer answer(HttpExchange exchange) throws IOException {
        List<String> hosts = exchange.getRequestHeaders().getOrDefault("Host", List.of());
        if (hosts.size() != 1 || !LOCAL_HOST.matcher(hosts.get(0)).matches()) {
            return Answer.refusal(403, "The dashboard answers only to the names 127.0.0.1, localhost and [::1].");
        }
        if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
            return Answer.refusal(405, "The dashboard is read-only.");
        }
        try {
            return get(exchange.getRequestURI().getPath());
        } catch (RuntimeException | LinkageError e) {
            // The server would drop the connection without a word.
            System.getLogger(Dashboard.class.getName())
                    .log(System.Logger.Level.WARNING, "The dashboard could not answer a request.", e);
            return Answer.refusal(500, e.toString());
        }
    }

    private Answer get(String path) throws IOException {
        return switch (path) {
            case "/state.json" -> asJson(sampler.view());
            case "/graph.json" -> asJson(drawing.get());
            case "/metrics" ->
                new Answer(
                        200,
                        PrometheusText.CONTENT_TYPE,
                        JobMetrics.of(job.getStats()).getBytes(UTF_8));
            default -> {
                Asset asset = Asset.at(path);
                yield asset == null
                        ? Answer.refusal(404, "There is no such page.")
                        : new Answer(200, asset.type(), asset.content());
            }
        };
    }

    private Answer asJson(Object value) {
        return new Answer(200, "application/json", json.get().writeValueAsBytes(value));
    }
}
