package dev.headrace.datastream.config;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Checks the settings of checkpoints, restores and restarts. The runtime reads them where it needs them. */
final class RecoverySettings {
    private static final List<String> STRATEGIES =
            List.of("none", "off", "disable", "fixeddelay", "failurerate", "exponentialdelay");

    private RecoverySettings() {}

    static void check(Settings settings) {
        for (ConfigOption<?> option : List.of(
                CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE,
                CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                CheckpointingOptions.INCREMENTAL_CHECKPOINTS,
                CheckpointingOptions.CHECKPOINT_STORAGE,
                StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE,
                StateBackendOptions.STATE_BACKEND)) {
            settings.use(option, anyValue -> {});
        }
        for (ConfigOption<String> option : List.of(
                CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                CheckpointingOptions.SAVEPOINT_DIRECTORY,
                StateRecoveryOptions.SAVEPOINT_PATH)) {
            settings.use(option, location -> requireAtLeast(1, location.strip().length(), "It must name a directory."));
        }
        for (ConfigOption<Duration> option : List.of(
                CheckpointingOptions.CHECKPOINTING_INTERVAL,
                CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS,
                RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_DELAY,
                RestartStrategyOptions.RESTART_STRATEGY_FAILURE_RATE_DELAY,
                RestartStrategyOptions.RESTART_STRATEGY_FAILURE_RATE_FAILURE_RATE_INTERVAL,
                RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_INITIAL_BACKOFF,
                RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_MAX_BACKOFF,
                RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_RESET_BACKOFF_THRESHOLD)) {
            settings.use(option, time -> requireAtLeast(0, (double) time.toMillis(), "It must not be negative."));
        }
        for (ConfigOption<Integer> option : List.of(
                CheckpointingOptions.TOLERABLE_FAILURE_NUMBER,
                RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS,
                RestartStrategyOptions.RESTART_STRATEGY_FAILURE_RATE_MAX_FAILURES_PER_INTERVAL,
                RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_ATTEMPTS)) {
            settings.use(option, count -> requireAtLeast(0, count));
        }
        settings.use(CheckpointingOptions.MAX_RETAINED_CHECKPOINTS, count -> requireAtLeast(1, count));
        settings.use(CheckpointingOptions.MAX_CONCURRENT_CHECKPOINTS, count -> requireAtLeast(1, count));
        settings.use(
                CheckpointingOptions.CHECKPOINTING_TIMEOUT,
                time -> requireAtLeast(1, (double) time.toMillis(), "It must be at least 1 ms."));
        settings.use(
                RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_BACKOFF_MULTIPLIER,
                factor -> requireAtLeast(1, factor, "It must be at least 1."));
        settings.use(
                RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_JITTER_FACTOR,
                factor -> requireAtLeast(0, Math.min(factor, 1 - factor), "It must be from 0 to 1."));
        settings.use(RestartStrategyOptions.RESTART_STRATEGY, name -> {
            if (!STRATEGIES.contains(name.strip().toLowerCase(Locale.ROOT).replace("-", ""))) {
                throw new IllegalArgumentException("It must be none, fixed-delay, failure-rate or exponential-delay.");
            }
        });
    }

    static void requireAtLeast(int least, int count) {
        requireAtLeast(least, count, "The number must be at least " + least + ", not " + count + ".");
    }

    private static void requireAtLeast(int least, double value, String complaint) {
        if (!(value >= least)) {
            throw new IllegalArgumentException(complaint);
        }
    }
}
