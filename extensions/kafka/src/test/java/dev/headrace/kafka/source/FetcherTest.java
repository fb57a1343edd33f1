package dev.headrace.kafka.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.kafka.Kafka;
import dev.headrace.kafka.Warnings;
import dev.headrace.kafka.client.Clients;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FetcherTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBrokerThatFallsSilentIsReportedThoughCheckpointsKeepWakingTheFetcher(boolean bounded) throws Exception {
        try (ServerSocket silent = Kafka.silentServer();
                Warnings warnings = new Warnings()) {
            String address = "127.0.0.1:" + silent.getLocalPort();
            Clients clients = new Clients(
                    Map.of(Clients.SERVERS, address, "default.api.timeout.ms", "300", "request.timeout.ms", "300"));
            Fetcher fetcher = new Fetcher(clients, bounded, false, OutOfRange.NONE, (thread, thrown) -> {});
            try {
                CompletableFuture<?> data = fetcher.follow(new PartitionSplit("orders", 0, "id", 0, 0, 10, false))
                        .whenAvailable();
                Kafka.await(() -> {
                    fetcher.commit(List.of());
                    return data.isDone() || warnings.text().contains("keeps trying");
                });
                if (bounded) {
                    assertThatThrownBy(() -> data.getNow(null))
                            .hasMessageContainingAll("orders-0", "no broker at " + address);
                } else {
                    assertThat(data).isNotDone();
                    assertThat(warnings.text()).contains("orders-0", "no broker at " + address);
                }
            } finally {
                fetcher.close();
            }
        }
    }
}
