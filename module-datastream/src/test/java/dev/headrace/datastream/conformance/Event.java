package dev.headrace.datastream.conformance;

/** A record of a scripted stream. */
record Event(long key, long time, int serial, int value) {
    String name() {
        return "key " + key;
    }

    Event withValue(int newValue) {
        return new Event(key, time, serial, newValue);
    }
}
