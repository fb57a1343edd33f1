package dev.headrace.starter;

/** What a shop took in the minute that starts at {@code minute}. */
record Revenue(String shop, long minute, long cents) {}
