package dev.headrace.files.sink;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** A folder named after the clock's time. By default there is one an hour, as {@code 2026-03-04--15}, in the system's zone. */
public class DateTimeBucketAssigner<T> implements BucketAssigner<T, String> {
    private static final long serialVersionUID = 1L;
    private static final String HOURLY = "yyyy-MM-dd--HH";

    private final String pattern;
    private final ZoneId zone;
    private transient @Nullable DateTimeFormatter formatter;
    private transient @Nullable String latest;
    private transient long latestTime;

    public DateTimeBucketAssigner() {
        this(HOURLY);
    }

    public DateTimeBucketAssigner(String pattern) {
        this(pattern, ZoneId.systemDefault());
    }

    public DateTimeBucketAssigner(ZoneId zone) {
        this(HOURLY, zone);
    }

    public DateTimeBucketAssigner(String pattern, ZoneId zone) {
        this.pattern = pattern;
        this.zone = zone;
        formatter = DateTimeFormatter.ofPattern(pattern);
    }

    @Override
    public String getBucketId(T element, Context context) {
        long now = context.currentProcessingTime();
        if (latest == null || now != latestTime) {
            if (formatter == null) {
                formatter = DateTimeFormatter.ofPattern(pattern);
            }
            latest = formatter.format(Instant.ofEpochMilli(now).atZone(zone));
            latestTime = now;
        }
        return latest;
    }
}
