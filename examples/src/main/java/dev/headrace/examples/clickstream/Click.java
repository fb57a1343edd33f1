package dev.headrace.examples.clickstream;

/** A page view. Its time is when it happened, in milliseconds since the epoch, not when it arrived. */
record Click(long visitor, String page, long time) {}
