package dev.headrace.dashboard;

import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** One of the page's files. They are listed, so no request can name another resource of the application. */
record Asset(String type, String resource) {
    private static final String OWN = "META-INF/headrace/dashboard";
    private static final String SCRIPT = "text/javascript; charset=utf-8";
    private static final String STYLE = "text/css; charset=utf-8";

    static @Nullable Asset at(String path) throws IOException {
        return switch (path) {
            case "/" -> new Asset("text/html; charset=utf-8", OWN + "/index.html");
            case "/icon.svg" -> new Asset("image/svg+xml", OWN + path);
            case "/page.css" -> new Asset(STYLE, OWN + path);
            case "/page.js", "/graph.js", "/plots.js", "/dom.js", "/format.js" -> new Asset(SCRIPT, OWN + path);
            case "/uPlot.min.css" -> new Asset(STYLE, plotLibrary() + path);
            case "/uPlot.esm.js" -> new Asset(SCRIPT, plotLibrary() + path);
            default -> null;
        };
    }

    byte[] content() throws IOException {
        try (InputStream in = open(resource)) {
            return in.readAllBytes();
        }
    }

    /** A WebJar's folder is named after its version, which the application's build has the last word on. */
    private static String plotLibrary() throws IOException {
        Properties jar = new Properties();
        try (InputStream in = open("META-INF/maven/org.webjars.npm/uplot/pom.properties")) {
            jar.load(in);
        }
        return "META-INF/resources/webjars/uplot/" + jar.getProperty("version") + "/dist";
    }

    private static InputStream open(String resource) {
        InputStream in = Asset.class.getClassLoader().getResourceAsStream(resource);
        if (in == null) {
            throw new IllegalStateException("The application was packaged without " + resource);
        }
        return in;
    }
}
