package dev.headrace.cep.functions;

import java.util.List;
import java.util.Map;

/**
 * A match of one version of a rule, or a partial match whose time has run out.
 *
 * @param events those of each step that accepted any, in order
 * @param timestamp the time at which the match was complete, or the deadline that was missed
 */
public record RuleMatch<T>(String rule, long version, Map<String, List<T>> events, long timestamp) {}
