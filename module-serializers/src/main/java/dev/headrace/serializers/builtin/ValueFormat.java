package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;

/**
 * The bytes of the JDK's value classes. A format is linked when first asked for.
 *
 * <p>{@code read} leaves range checks to the JDK's factories, whose exceptions its caller translates.
 */
@SuppressWarnings({
    "JavaUtilDate",
    "JavaInstantGetSecondsGetNano",
    "JavaDurationGetSecondsGetNano",
    "JavaPeriodGetDays",
    "JavaSqlTimestampGetNanos"
})
final class ValueFormat implements Serializable {
    private static final long serialVersionUID = 1L;
    static final int VARIABLE = -1;

    interface Encoder<T> {
        void write(T value, DataOutputView out) throws IOException;
    }

    interface Decoder<T> {
        T read(DataInputView in) throws IOException;
    }

    private final int width;
    private final transient Encoder<Object> encoder;
    private final transient Decoder<?> decoder;

    @SuppressWarnings("unchecked")
    <T> ValueFormat(int width, Decoder<T> decoder, Encoder<T> encoder) {
        this.width = width;
        this.encoder = (Encoder<Object>) encoder;
        this.decoder = decoder;
    }

    /** The bytes of every value, or a negative number. */
    int width() {
        return width;
    }

    void write(Object value, DataOutputView out) throws IOException {
        encoder.write(value, out);
    }

    Object read(DataInputView in) throws IOException {
        return decoder.read(in);
    }

    static ValueFormat of(Class<?> type) {
        if (Date.class.isAssignableFrom(type)) {
            return new ValueFormat(13, in -> (Date) type.cast(readDate(in)), ValueFormat::writeDate);
        }
        return switch (type.getSimpleName()) {
            case "BigInteger" -> new ValueFormat(VARIABLE, ValueFormat::readBigInteger, ValueFormat::writeBigInteger);
            case "BigDecimal" -> new ValueFormat(VARIABLE, ValueFormat::readBigDecimal, ValueFormat::writeBigDecimal);
            case "UUID" ->
                new ValueFormat(16, in -> new UUID(in.readLong(), in.readLong()), (id, out) -> {
                    out.writeLong(id.getMostSignificantBits());
                    out.writeLong(id.getLeastSignificantBits());
                });
            case "OptionalInt" ->
                new ValueFormat(
                        VARIABLE,
                        in -> in.readBoolean() ? OptionalInt.of(in.readInt()) : OptionalInt.empty(),
                        (value, out) -> {
                            if (writeFlag(value.isPresent(), out)) {
                                out.writeInt(value.getAsInt());
                            }
                        });
            case "OptionalLong" ->
                new ValueFormat(
                        VARIABLE,
                        in -> in.readBoolean() ? OptionalLong.of(in.readLong()) : OptionalLong.empty(),
                        (value, out) -> {
                            if (writeFlag(value.isPresent(), out)) {
                                out.writeLong(value.getAsLong());
                            }
                        });
            case "OptionalDouble" ->
                new ValueFormat(
                        VARIABLE,
                        in -> in.readBoolean() ? OptionalDouble.of(in.readDouble()) : OptionalDouble.empty(),
                        (value, out) -> {
                            if (writeFlag(value.isPresent(), out)) {
                                out.writeDouble(value.getAsDouble());
                            }
                        });
            case "Instant" ->
                new ValueFormat(12, in -> Instant.ofEpochSecond(in.readLong(), in.readInt()), (instant, out) -> {
                    out.writeLong(instant.getEpochSecond());
                    out.writeInt(instant.getNano());
                });
            case "Duration" ->
                new ValueFormat(12, in -> Duration.ofSeconds(in.readLong(), in.readInt()), (duration, out) -> {
                    out.writeLong(duration.getSeconds());
                    out.writeInt(duration.getNano());
                });
            default -> ofCalendar(type);
        };
    }

    private static ValueFormat ofCalendar(Class<?> type) {
        return switch (type.getSimpleName()) {
            case "Period" ->
                new ValueFormat(12, in -> Period.of(in.readInt(), in.readInt(), in.readInt()), (period, out) -> {
                    out.writeInt(period.getYears());
                    out.writeInt(period.getMonths());
                    out.writeInt(period.getDays());
                });
            case "LocalDate" -> new ValueFormat(6, ValueFormat::readDay, ValueFormat::writeDay);
            case "LocalTime" -> new ValueFormat(7, ValueFormat::readTime, ValueFormat::writeTime);
            case "LocalDateTime" -> new ValueFormat(13, ValueFormat::readDayAndTime, ValueFormat::writeDayAndTime);
            case "OffsetTime" ->
                new ValueFormat(11, in -> OffsetTime.of(readTime(in), readOffset(in)), (time, out) -> {
                    writeTime(time.toLocalTime(), out);
                    writeOffset(time.getOffset(), out);
                });
            case "OffsetDateTime" ->
                new ValueFormat(17, in -> OffsetDateTime.of(readDayAndTime(in), readOffset(in)), (time, out) -> {
                    writeDayAndTime(time.toLocalDateTime(), out);
                    writeOffset(time.getOffset(), out);
                });
            case "ZonedDateTime" ->
                new ValueFormat(
                        VARIABLE,
                        in -> ZonedDateTime.ofInstant(readDayAndTime(in), readOffset(in), readZone(in)),
                        (time, out) -> {
                            writeDayAndTime(time.toLocalDateTime(), out);
                            writeOffset(time.getOffset(), out);
                            out.writeString(time.getZone().getId());
                        });
            case "Year" ->
                new ValueFormat(4, in -> Year.of(in.readInt()), (year, out) -> out.writeInt(year.getValue()));
            case "YearMonth" ->
                new ValueFormat(5, in -> YearMonth.of(in.readInt(), in.readByte()), (month, out) -> {
                    out.writeInt(month.getYear());
                    out.write(month.getMonthValue());
                });
            case "MonthDay" ->
                new ValueFormat(2, in -> MonthDay.of(in.readByte(), in.readByte()), (day, out) -> {
                    out.write(day.getMonthValue());
                    out.write(day.getDayOfMonth());
                });
            case "ZoneOffset" -> new ValueFormat(4, ValueFormat::readOffset, ValueFormat::writeOffset);
            case "ZoneId" ->
                new ValueFormat(VARIABLE, ValueFormat::readZone, (zone, out) -> out.writeString(zone.getId()));
            default -> Identifiers.formatOf(type);
        };
    }

    private static boolean writeFlag(boolean flag, DataOutputView out) throws IOException {
        out.writeBoolean(flag);
        return flag;
    }

    /** A length of zero, which no two's-complement form has, announces a long. */
    private static void writeBigInteger(BigInteger value, DataOutputView out) throws IOException {
        if (value.bitLength() < Long.SIZE) {
            out.write(0);
            out.writeLong(value.longValue());
        } else {
            byte[] bytes = value.toByteArray();
            out.writeVarInt(bytes.length);
            out.write(bytes);
        }
    }

    private static BigInteger readBigInteger(DataInputView in) throws IOException {
        int length = in.readVarInt();
        return length == 0 ? BigInteger.valueOf(in.readLong()) : new BigInteger(in.array(), in.take(length), length);
    }

    private static void writeBigDecimal(BigDecimal value, DataOutputView out) throws IOException {
        out.writeVarInt(value.scale());
        writeBigInteger(value.unscaledValue(), out);
    }

    private static BigDecimal readBigDecimal(DataInputView in) throws IOException {
        int scale = in.readVarInt();
        if (in.peek() != 0) {
            return new BigDecimal(readBigInteger(in), scale);
        }
        in.skipBytesToRead(1);
        return BigDecimal.valueOf(in.readLong(), scale);
    }

    private static void writeDate(Date date, DataOutputView out) throws IOException {
        out.write(date instanceof Timestamp ? 3 : date instanceof Time ? 2 : date instanceof java.sql.Date ? 1 : 0);
        out.writeLong(date.getTime());
        out.writeInt(date instanceof Timestamp stamp ? stamp.getNanos() : 0);
    }

    private static Date readDate(DataInputView in) throws IOException {
        int kind = in.readByte();
        long millis = in.readLong();
        int nanos = in.readInt();
        return switch (kind) {
            case 0 -> new Date(millis);
            case 1 -> new java.sql.Date(millis);
            case 2 -> new Time(millis);
            case 3 -> {
                Timestamp stamp = new Timestamp(millis);
                stamp.setNanos(nanos);
                yield stamp;
            }
            default -> throw new IllegalArgumentException("no kind of date has the number " + kind);
        };
    }

    private static void writeDay(LocalDate day, DataOutputView out) throws IOException {
        out.writeInt(day.getYear());
        out.write(day.getMonthValue());
        out.write(day.getDayOfMonth());
    }

    private static LocalDate readDay(DataInputView in) throws IOException {
        return LocalDate.of(in.readInt(), in.readByte(), in.readByte());
    }

    private static void writeTime(LocalTime time, DataOutputView out) throws IOException {
        out.write(time.getHour());
        out.write(time.getMinute());
        out.write(time.getSecond());
        out.writeInt(time.getNano());
    }

    private static LocalTime readTime(DataInputView in) throws IOException {
        return LocalTime.of(in.readByte(), in.readByte(), in.readByte(), in.readInt());
    }

    private static void writeDayAndTime(LocalDateTime time, DataOutputView out) throws IOException {
        writeDay(time.toLocalDate(), out);
        writeTime(time.toLocalTime(), out);
    }

    private static LocalDateTime readDayAndTime(DataInputView in) throws IOException {
        return LocalDateTime.of(readDay(in), readTime(in));
    }

    private static void writeOffset(ZoneOffset offset, DataOutputView out) throws IOException {
        out.writeInt(offset.getTotalSeconds());
    }

    private static ZoneOffset readOffset(DataInputView in) throws IOException {
        return ZoneOffset.ofTotalSeconds(in.readInt());
    }

    private static ZoneId readZone(DataInputView in) throws IOException {
        return ZoneId.of(String.valueOf(in.readString()));
    }
}
