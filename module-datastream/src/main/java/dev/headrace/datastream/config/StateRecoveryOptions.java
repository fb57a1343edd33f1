package dev.headrace.datastream.config;

/** Starting a job from a savepoint. */
public final class StateRecoveryOptions {
    /** A path or {@code file:} URI of a savepoint or a checkpoint. */
    public static final ConfigOption<String> SAVEPOINT_PATH = ConfigOptions.key("execution.state-recovery.path")
            .stringType()
            .noDefaultValue()
            .withDeprecatedKeys("execution.savepoint.path");

    /** Whether stored state that no operator claims is dropped, instead of refused. */
    public static final ConfigOption<Boolean> SAVEPOINT_IGNORE_UNCLAIMED_STATE = ConfigOptions.key(
                    "execution.state-recovery.ignore-unclaimed-state")
            .booleanType()
            .defaultValue(false)
            .withDeprecatedKeys("execution.savepoint.ignore-unclaimed-state");

    private StateRecoveryOptions() {}
}
