package dev.headrace.datastream.rich;

/** The argument of {@link RichFunction#open}. What a function can reach is on its {@link RuntimeContext}. */
public interface OpenContext {}
