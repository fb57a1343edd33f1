package dev.headrace.datastream.runtime.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.config.RestartStrategyOptions;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestartPolicyTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "none | | 0 | -1",
                "fixed-delay | attempts=2 delay=5s | 0 1 9999999 | 5000 5000 -1",
                "failure-rate | max-failures-per-interval=2 failure-rate-interval=10s | 0 6000 11000 12000 | 1000 1000 1000 -1",
                "exponential-delay | jitter-factor=0 backoff-multiplier=3 max-backoff=5s | 0 1 2 3700000 | 1000 3000 5000 1000",
                "exponential-delay | jitter-factor=0 attempts-before-reset-backoff=2 | 0 1 2 | 1000 1500 -1"
            })
    void failuresAtTheseTimesGiveTheseDelays(String strategy, String settings, String times, String delays) {
        Configuration given = new Configuration().set(RestartStrategyOptions.RESTART_STRATEGY, strategy);
        for (String setting : settings == null ? new String[0] : settings.split(" ", -1)) {
            String[] keyAndValue = setting.split("=", 2);
            given.setString("restart-strategy." + strategy + "." + keyAndValue[0], keyAndValue[1]);
        }
        ExecutionConfig config = new ExecutionConfig();
        config.configure(given);
        RestartPolicy policy = new RestartPolicy(config);

        assertThat(Stream.of(times.split(" ", -1))
                        .map(time -> String.valueOf(policy.delayAfterFailureAt(Long.parseLong(time)))))
                .containsExactly(delays.split(" ", -1));
    }
}
