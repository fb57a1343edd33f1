package dev.headrace.cep.functions;

import java.io.Serializable;
import java.util.Comparator;

/** Orders a key's events that have the same timestamp. Those that it finds equal stay in order of arrival. */
@FunctionalInterface
public interface EventComparator<T> extends Comparator<T>, Serializable {}
