package dev.headrace.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.headrace.kafka.broker.LocalBroker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the manual's examples, and compares what they print with what their pages show. */
class ExamplesTest {
    private static final String BROKER = "localhost:9092";

    static List<Named<Example>> examples() throws IOException {
        List<Named<Example>> examples = new ArrayList<>();
        for (String page : Checkout.pages()) {
            Example.allIn(page, Checkout.read(page)).forEach(example -> examples.add(named(page, example)));
        }
        return examples;
    }

    @ParameterizedTest
    @MethodSource("examples")
    @Tag("slow")
    void printsWhatItsPageShows(Example example, @TempDir Path folder) throws Exception {
        if (example.code().contains(BROKER)) {
            try (LocalBroker broker = new LocalBroker()) {
                broker.createTopic("orders", 1);
                example.replacing(BROKER, broker.address()).check(folder);
            }
        } else {
            example.replacing("loopback(7400)", "loopback(" + freePort() + ")").check(folder);
        }
    }

    @Test
    void everyGuideOpensWithAnExample() throws IOException {
        List<String> guides = Checkout.pages().stream()
                .filter(page -> page.startsWith("docs/guides/"))
                .toList();
        assertThat(guides).isNotEmpty();
        for (String guide : guides) {
            assertThat(Example.allIn(guide, Checkout.read(guide))).as(guide).anyMatch(example -> example.block() == 0);
        }
    }

    @Test
    void anEllipsisStandsOnlyForTextWithinItsLine() {
        Example example = new Example("page.md", 0, "", "a … (c)\nd\n");
        assertThat(example.isShownAs("a b (c)\nd\n")).isTrue();
        assertThat(example.isShownAs("a b\nb (c)\nd\n")).isFalse();
        assertThat(example.isShownAs("a b (c)\nd\ne\n")).isFalse();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
