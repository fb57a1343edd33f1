package dev.headrace.jdbc;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.jdbc.column.Column;
import dev.headrace.jdbc.column.Exactness;
import dev.headrace.jdbc.column.Misfit;
import dev.headrace.jdbc.column.TextType;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a {@link JdbcTable} through a session, which it owns. */
final class TableReader<R> implements LookupReader<R> {
    private static final int ROWS_PER_FETCH = 1_000;

    private final LazyConnection session;
    private final Describer<R> describer;
    private final DescribedTable<R> opened;

    TableReader(JdbcDatabase database, String name, TypeInformation<R> type) throws IOException {
        session = new LazyConnection(database, name);
        describer = new Describer<>(session, name, type);
        opened = session.call(describer::current);
    }

    @Override
    public List<String> primaryKey() {
        return opened.primaryKeyFields();
    }

    @Override
    public List<String> paddedFields() {
        return opened.binding().names().stream()
                .filter(field -> opened.columnOf(field).type() instanceof TextType text && text.padded())
                .toList();
    }

    /** Lets go of the connection afterwards, since a full cache has no more use for it. */
    @Override
    public void readAll(Rows<R> rows) throws Exception {
        try (session) {
            Optional<Exception> refused = session.call(connection -> stream(connection, rows));
            if (refused.isPresent()) {
                throw refused.get();
            }
        }
    }

    /** Gives what the taker of the rows has thrown, which the session must not take for the database's. */
    private Optional<Exception> stream(Connection connection, Rows<R> rows) throws SQLException, IOException {
        DescribedTable<R> table = describer.current(connection);
        // Otherwise the drivers of PostgreSQL and MySQL, in turn, hold the whole result on the heap.
        connection.setAutoCommit(false);
        boolean rowByRow = connection.getMetaData().getDriverName().startsWith("MySQL Connector");
        PreparedStatement select = session.prepared(table.select());
        select.setFetchSize(rowByRow ? Integer.MIN_VALUE : ROWS_PER_FETCH);
        // It ends with the connection. To close it sooner, some drivers would read all the rest.
        ResultSet result = select.executeQuery();
        while (result.next()) {
            session.noRepeating();
            R row = table.read(result);
            try {
                rows.put(row);
            } catch (Exception e) {
                return Optional.of(e);
            }
            session.step();
        }
        return Optional.empty();
    }

    @Override
    public void find(List<String> fields, List<Object> values, Rows<R> rows) throws Exception {
        List<R> found = session.call(connection -> {
            try {
                return find(describer.current(connection), fields, values);
            } catch (BadInputException perhapsAltered) {
                describer.doubt();
                return find(describer.current(connection), fields, values);
            }
        });
        for (R row : found) {
            rows.put(row);
        }
    }

    /** A key that its column could not hold has no rows, as in a full cache. */
    private List<R> find(DescribedTable<R> table, List<String> fields, List<Object> values)
            throws SQLException, BadInputException {
        List<Column> key = fields.stream().map(table::columnOf).toList();
        String sql = table.select() + " WHERE " + DescribedTable.equalTo(key);
        try {
            return query(table, sql, key, values);
        } catch (Misfit noSuchValue) {
            return List.of();
        } catch (SQLException e) {
            if (session.troubleOf(e).refusesValues() && isRefused(table, sql + " AND 1 = 0", key, values)) {
                return List.of();
            }
            throw e;
        }
    }

    /** Without rows, only the key can be at fault, and not what a view computes. */
    private boolean isRefused(DescribedTable<R> table, String withoutRows, List<Column> key, List<Object> values)
            throws BadInputException {
        try {
            var unused = query(table, withoutRows, key, values);
            return false;
        } catch (SQLException e) {
            return session.troubleOf(e).refusesValues();
        }
    }

    private List<R> query(DescribedTable<R> table, String sql, List<Column> key, List<Object> values)
            throws SQLException, BadInputException {
        PreparedStatement select = session.prepared(sql);
        for (int i = 0; i < key.size(); i++) {
            Column column = key.get(i);
            session.dialect().bind(select, i + 1, column, column.toStored(values.get(i), Exactness.WHOLE));
        }
        List<R> read = new ArrayList<>();
        try (ResultSet result = select.executeQuery()) {
            while (result.next()) {
                read.add(table.read(result));
            }
        }
        return read;
    }

    @Override
    public void close() {
        session.close();
    }
}
