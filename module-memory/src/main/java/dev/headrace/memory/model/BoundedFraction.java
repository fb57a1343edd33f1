package dev.headrace.memory.model;

import dev.headrace.memory.MemorySize;

/** A part that takes a fraction of a total, within bounds. Its keys are {@code name} with .fraction, .min and .max. */
record BoundedFraction(String key, double fraction, long min, long max) {
    static BoundedFraction of(MemorySettings settings, String name, long defaultMin, long defaultMax) throws Conflict {
        long min = settings.size(name + ".min", defaultMin);
        long max = settings.size(name + ".max", defaultMax);
        String key = settings.prefix() + name;
        if (min > max) {
            throw new Conflict(
                    name + ".max",
                    true,
                    "%s.max is %s, less than its .min of %s."
                            .formatted(key, MemorySettings.describe(max), MemorySettings.describe(min)));
        }
        return new BoundedFraction(key, settings.fraction(name + ".fraction", 0.1f), min, max);
    }

    long ofTotal(long total) {
        return bounded(total, fraction);
    }

    /** The part, given everything else in the total. */
    long beside(long rest) {
        return bounded(rest, fraction / (1 - fraction));
    }

    private long bounded(long base, double factor) {
        long part = base * factor > MemorySettings.LARGEST
                ? MemorySettings.LARGEST
                : new MemorySize(base).multiply(factor).getBytes();
        return Math.max(min, Math.min(max, part));
    }
}
