package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.ConfigOption;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.config.ReadableConfig;
import dev.headrace.datastream.config.RestartStrategyOptions;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;

/** The restart strategy of one job: whether, and after how long, it starts again. */
final class RestartPolicy {
    static final long NEVER = -1;

    private final ReadableConfig settings;
    private final String strategy;
    private final Deque<Long> recentFailures = new ArrayDeque<>();
    private long restarts;
    private long lastRestart;

    RestartPolicy(ExecutionConfig config) {
        settings = config.getSettings();
        strategy = settings.getOptional(RestartStrategyOptions.RESTART_STRATEGY)
                .orElse(config.isCheckpointingEnabled() ? "exponential-delay" : "none")
                .strip()
                .toLowerCase(Locale.ROOT)
                .replace("-", "");
    }

    boolean mayRestart() {
        return !List.of("none", "off", "disable").contains(strategy);
    }

    /** Counts a failure at this time, and returns the milliseconds to wait, or {@link #NEVER}. */
    long delayAfterFailureAt(long nowMillis) {
        return switch (strategy) {
            case "fixeddelay" ->
                restarts++ < get(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS)
                        ? millis(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_DELAY)
                        : NEVER;
            case "failurerate" -> byRate(nowMillis);
            case "exponentialdelay" -> growing(nowMillis);
            default -> NEVER;
        };
    }

    private long byRate(long now) {
        long interval = millis(RestartStrategyOptions.RESTART_STRATEGY_FAILURE_RATE_FAILURE_RATE_INTERVAL);
        recentFailures.removeIf(time -> now - time > interval);
        recentFailures.add(now);
        return recentFailures.size()
                        > get(RestartStrategyOptions.RESTART_STRATEGY_FAILURE_RATE_MAX_FAILURES_PER_INTERVAL)
                ? NEVER
                : millis(RestartStrategyOptions.RESTART_STRATEGY_FAILURE_RATE_DELAY);
    }

    private long growing(long now) {
        if (now - lastRestart
                >= millis(RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_RESET_BACKOFF_THRESHOLD)) {
            restarts = 0;
        }
        if (restarts >= get(RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_ATTEMPTS)) {
            return NEVER;
        }
        long least = millis(RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_INITIAL_BACKOFF);
        long most = millis(RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_MAX_BACKOFF);
        double growth = Math.pow(
                get(RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_BACKOFF_MULTIPLIER), (double) restarts++);
        double jitter = get(RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_JITTER_FACTOR)
                * ThreadLocalRandom.current().nextDouble(-1, 1);
        long delay = Math.min(most, Math.max(least, (long) (least * growth * (1 + jitter))));
        lastRestart = now + delay;
        return delay;
    }

    private <T> T get(ConfigOption<T> option) {
        return requireNonNull(settings.get(option));
    }

    private long millis(ConfigOption<Duration> option) {
        return get(option).toMillis();
    }
}
