package dev.headrace.datastream.spi.support;

import java.io.Serializable;

/** Marks what all subtasks use as it is, instead of getting copies: it is immutable or safe for many threads. */
public interface Shared extends Serializable {}
