package dev.headrace.datastream.config;

import java.util.List;

/**
 * A service by which an extension names the settings that it reads from {@link ExecutionConfig#getSettings}. Their
 * values are then checked as they are configured, and their keys are not reported as unused.
 */
public interface DeclaredOptions {
    List<ConfigOption<?>> options();
}
