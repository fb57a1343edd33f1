package dev.headrace.starter;

/** A purchase in a shop, at a time in milliseconds since the epoch. */
record Purchase(String shop, long time, long cents) {}
