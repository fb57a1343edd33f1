package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.spi.operator.Output;
import java.util.Map;

/** Where an operator's records go. Time goes through {@code main}, and from there to the side outputs too. */
record Outputs(Output<Object> main, Map<OutputTag<?>, Output<Object>> sides) {}
