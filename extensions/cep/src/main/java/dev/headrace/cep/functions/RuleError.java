package dev.headrace.cep.functions;

/**
 * What was wrong with a rule.
 *
 * @param rule its name, or empty if that could not be read
 * @param version 0 if it could not be read
 * @param text the rule as it came, cut off at the size limit
 */
public record RuleError(String rule, long version, String message, String text) {}
