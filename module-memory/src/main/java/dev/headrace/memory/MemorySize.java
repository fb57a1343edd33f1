package dev.headrace.memory;

import dev.headrace.memory.text.Quantity;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A number of bytes. Its units are powers of 1,024, however they are spelled. */
public final class MemorySize implements Serializable, Comparable<MemorySize> {
    private static final long serialVersionUID = 1L;
    private static final List<String> UNITS = List.of("bytes", "kb", "mb", "gb", "tb");

    public static final MemorySize ZERO = new MemorySize(0);
    public static final MemorySize MAX_VALUE = new MemorySize(Long.MAX_VALUE);

    private final long bytes;

    public MemorySize(long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("A size must not be negative: " + bytes + " bytes.");
        }
        this.bytes = bytes;
    }

    public static MemorySize ofMebiBytes(long mebibytes) {
        return new MemorySize(Math.multiplyExact(mebibytes, 1L << 20));
    }

    /** Reads {@code 512}, {@code 64k}, {@code 128 MB}, {@code 1.5 GiB} and the like. */
    public static MemorySize parse(String text) {
        return new MemorySize(parseBytes(text));
    }

    public static long parseBytes(String text) {
        Quantity quantity = Quantity.parse(text);
        int power = quantity == null ? -1 : powerOf(quantity.unit());
        if (quantity == null || power < 0) {
            throw new IllegalArgumentException(
                    "\"" + text + "\" is not a size such as 64 kb or 1.5 gb; the units are " + UNITS + ".");
        }
        try {
            return quantity.amount()
                    .multiply(BigDecimal.valueOf(1L << (10 * power)))
                    .toBigInteger()
                    .longValueExact();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException("\"" + text + "\" is more bytes than a long can count.", e);
        }
    }

    private static int powerOf(String unit) {
        return switch (unit) {
            case "", "b", "byte", "bytes" -> 0;
            case "k", "kb", "kib", "kibibytes" -> 1;
            case "m", "mb", "mib", "mebibytes" -> 2;
            case "g", "gb", "gib", "gibibytes" -> 3;
            case "t", "tb", "tib", "tebibytes" -> 4;
            default -> -1;
        };
    }

    public long getBytes() {
        return bytes;
    }

    public long getKibiBytes() {
        return bytes >> 10;
    }

    public int getMebiBytes() {
        return Math.toIntExact(bytes >> 20);
    }

    public long getGibiBytes() {
        return bytes >> 30;
    }

    public long getTebiBytes() {
        return bytes >> 40;
    }

    public MemorySize add(MemorySize other) {
        return new MemorySize(Math.addExact(bytes, other.bytes));
    }

    public MemorySize subtract(MemorySize other) {
        return new MemorySize(bytes - other.bytes);
    }

    public MemorySize multiply(double factor) {
        return new MemorySize(BigDecimal.valueOf(bytes)
                .multiply(BigDecimal.valueOf(factor))
                .toBigInteger()
                .longValueExact());
    }

    public MemorySize divide(long divisor) {
        return new MemorySize(bytes / divisor);
    }

    @Override
    public int compareTo(MemorySize other) {
        return Long.compare(bytes, other.bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MemorySize that && bytes == that.bytes;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(bytes);
    }

    /** In the largest unit that is exact. */
    @Override
    public String toString() {
        int power = bytes == 0 ? 0 : Math.min(UNITS.size() - 1, Long.numberOfTrailingZeros(bytes) / 10);
        return (bytes >> (10 * power)) + " " + UNITS.get(power);
    }
}
