package dev.headrace.jdbc.column;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * Dates and times. Where a time with a zone meets one without, the latter is UTC, so that neither the JVM's zone nor the
 * session's has a say. Only the classes of {@code java.sql} are, as JDBC defines them, local times of the JVM's zone.
 *
 * @param unitNanos the finest step that the column holds
 */
public record TimeType(Kind kind, long unitNanos) implements ColumnType {
    private static final int NANO_DIGITS = 9;
    private static final long MICROSECOND = 1_000;

    public enum Kind {
        DATE,
        TIME,
        DATE_TIME,
        INSTANT,
        /** An instant that goes to and from the driver as a date and time in UTC. */
        INSTANT_IN_UTC
    }

    /** {@code digits} are those after the seconds' point. */
    public static TimeType of(Kind kind, int digits) {
        return new TimeType(
                kind, BigInteger.TEN.pow(Math.max(0, NANO_DIGITS - digits)).longValue());
    }

    @Override
    public boolean takes(Class<?> field) {
        boolean timeOfDay = field == LocalTime.class || field == Time.class;
        return field == String.class || (FieldValues.isTime(field) && timeOfDay == (kind == Kind.TIME));
    }

    @Override
    public Object toStored(Object value, Exactness exactness) {
        Object time = value instanceof String text ? parsed(text) : value;
        if (time instanceof String) {
            return FieldValues.forDriver(time);
        }
        OffsetDateTime moment = moment(time);
        long below = exactness == Exactness.WHOLE || unitNanos < MICROSECOND ? 0 : moment.getNano() % MICROSECOND;
        moment = moment.minusNanos(below);
        if (kind == Kind.INSTANT) {
            requireWholeUnits(moment.toLocalTime(), exactness);
            return moment;
        }
        LocalDateTime local = inUtc(moment);
        requireWholeUnits(local.toLocalTime(), exactness);
        return kind == Kind.DATE ? local.toLocalDate() : kind == Kind.TIME ? local.toLocalTime() : local;
    }

    /** Text in another form than ISO 8601 is the database's to read. */
    private Object parsed(String text) {
        try {
            return kind == Kind.TIME
                    ? LocalTime.parse(text)
                    : DateTimeFormatter.ISO_DATE_TIME.parseBest(
                            text.length() == "2000-01-01".length() ? text + "T00:00" : text.replace(' ', 'T'),
                            OffsetDateTime::from,
                            LocalDateTime::from);
        } catch (DateTimeParseException e) {
            return text;
        }
    }

    private OffsetDateTime moment(Object time) {
        if (time instanceof Timestamp stamp) {
            return moment(holdsInstants() ? stamp.toInstant() : stamp.toLocalDateTime());
        } else if (time instanceof java.sql.Date date) {
            return moment(date.toLocalDate());
        } else if (time instanceof Time clock) {
            return moment(new Timestamp(clock.getTime()).toLocalDateTime().toLocalTime());
        } else if (time instanceof LocalDate date) {
            return moment(date.atStartOfDay());
        } else if (time instanceof LocalTime clock) {
            return moment(clock.atDate(LocalDate.EPOCH));
        } else if (time instanceof LocalDateTime local) {
            return local.atOffset(ZoneOffset.UTC);
        }
        return time instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : (OffsetDateTime) time;
    }

    private boolean holdsInstants() {
        return kind == Kind.INSTANT || kind == Kind.INSTANT_IN_UTC;
    }

    private static LocalDateTime inUtc(OffsetDateTime moment) {
        return moment.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
    }

    private void requireWholeUnits(LocalTime time, Exactness exactness) {
        if (exactness == Exactness.ROUNDED) {
            return;
        } else if (kind == Kind.DATE && !time.equals(LocalTime.MIDNIGHT)) {
            throw Misfit.rounded("no time of day");
        } else if (time.toNanoOfDay() % unitNanos != 0) {
            throw Misfit.rounded("steps of "
                    + BigDecimal.valueOf(unitNanos, NANO_DIGITS)
                            .stripTrailingZeros()
                            .toPlainString() + " s");
        }
    }

    @Override
    public @Nullable Object read(ResultSet row, int position, Class<?> field) throws SQLException {
        if (field == String.class) {
            return row.getString(position);
        }
        Object time = switch (kind) {
            case DATE -> row.getObject(position, LocalDate.class);
            case TIME -> row.getObject(position, LocalTime.class);
            case DATE_TIME, INSTANT_IN_UTC -> row.getObject(position, LocalDateTime.class);
            case INSTANT -> row.getObject(position, OffsetDateTime.class);
        };
        return time == null || time.getClass() == field ? time : as(field, moment(time));
    }

    private Object as(Class<?> field, OffsetDateTime moment) {
        if (field == OffsetDateTime.class) {
            return moment;
        } else if (field == Instant.class) {
            return moment.toInstant();
        } else if (field == Timestamp.class && holdsInstants()) {
            return Timestamp.from(moment.toInstant());
        }
        LocalDateTime local = inUtc(moment);
        if (field == LocalDateTime.class) {
            return local;
        } else if (field == Timestamp.class) {
            return Timestamp.valueOf(local);
        } else if (field == Time.class) {
            return new Time(Timestamp.valueOf(local).getTime());
        } else if (!local.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new Misfit("has a time of day");
        }
        return field == LocalDate.class ? local.toLocalDate() : java.sql.Date.valueOf(local.toLocalDate());
    }
}
