package dev.headrace.jdbc;

import dev.headrace.jdbc.dialect.Dialect.Reported;
import dev.headrace.jdbc.dialect.TableName;
import dev.headrace.jdbc.dialect.UniqueIndex;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Says why the database has refused a record. The driver's message quotes values, so nothing is taken from it but the
 * names of the table's own columns and constraints.
 */
final class Refusals {
    // Where PostgreSQL could not read a parameter.
    private static final Pattern PARAMETER = Pattern.compile("\\$(\\d{1,4})(?: = '\\.*')?$");

    private final UpsertPlan<?> plan;
    // For each constraint's name, a text that names its columns.
    private final Map<String, String> constraints = new LinkedHashMap<>();

    /** No transaction may be under way. */
    Refusals(LazyConnection session, UpsertPlan<?> plan) throws SQLException {
        this.plan = plan;
        for (UniqueIndex index : plan.otherIndexes()) {
            index.columns().forEach(column -> add(index.name(), column));
        }
        TableName table = plan.table().stored();
        try (ResultSet keys = session.metaData().getImportedKeys(table.catalog(), table.schema(), table.table())) {
            while (keys.next()) {
                add(String.valueOf(keys.getString("FK_NAME")), keys.getString("FKCOLUMN_NAME"));
            }
        }
        try {
            constraints.putAll(session.dialect().checks(session, table));
        } catch (SQLException e) {
            // Not every database lists its checks, and the refusal can be told without them.
            if (session.troubleOf(e).mayPass()) {
                throw e;
            }
        }
    }

    private void add(String constraint, String column) {
        constraints.merge(constraint, '"' + column + '"', String::concat);
    }

    Flaw explain(Trouble trouble) {
        if (trouble.isCollision()) {
            return Flaw.in(
                    plan.otherIndexes().stream()
                            .flatMap(index -> index.columns().stream())
                            .distinct()
                            .toList(),
                    "the row of another key has the same value, against a unique index");
        }
        String message = String.valueOf(trouble.exception().getMessage());
        String headline = message.lines().findFirst().orElse("");
        String constraint = constraints.keySet().stream()
                .filter(name -> !name.isEmpty() && mentions(headline, name))
                .findFirst()
                .orElse("");
        List<String> columns = PARAMETER
                .matcher(message)
                .results()
                .flatMap(found -> columnAt(found).stream())
                .toList();
        if (columns.isEmpty()) {
            columns = columnsIn(constraints.getOrDefault(constraint, headline));
        }
        return Flaw.in(
                columns,
                "%s%s (SQL state %s)"
                        .formatted(
                                causeOf(trouble.state()),
                                constraint.isEmpty() ? "" : ", " + constraint,
                                trouble.exception().getSQLState()));
    }

    private List<String> columnAt(MatchResult parameter) {
        int position = Integer.parseInt(parameter.group(1));
        return position < 1 || position > plan.upsert().parameters().size()
                ? List.of()
                : List.of(plan.upsert().parameters().get(position - 1).name());
    }

    private List<String> columnsIn(String text) {
        return plan.table().reported().stream()
                .map(Reported::name)
                .filter(column -> mentions(text, column))
                .toList();
    }

    /** After a quotation mark, a dot, a bracket or a colon, so that a column called "value" is not found in the prose. */
    private static boolean mentions(String text, String name) {
        return Pattern.compile("(?:[\"'`.(\\[\\p{Pi}\\p{Pf}]|: )" + Pattern.quote(name) + "(?![\\w.])")
                .matcher(text)
                .find();
    }

    private static String causeOf(String state) {
        return switch (state) {
            case "22001" -> "the value is too long";
            case "22003" -> "the number is out of range";
            case "22007", "22008" -> "the value is no date or time in the column's range";
            case "22021", "22P05" -> "the text has a character that the column cannot hold";
            case "23502" -> "the value is null, which the column forbids";
            case "23503" -> "no row has the value that it refers to, by a foreign key";
            case "23505" -> "another row has the same value, against a unique constraint";
            case "23514", "44000" -> "the record fails a check";
            case "54000" -> "the record is larger than the database allows";
            default ->
                switch (state.substring(0, 2)) {
                    case "22" -> "the value is none of the column's type";
                    case "23" -> "the record breaks a constraint";
                    default -> "a trigger objects to the record";
                };
        };
    }
}
