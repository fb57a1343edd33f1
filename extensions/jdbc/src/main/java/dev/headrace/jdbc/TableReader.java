package dev.headrace.jdbc;

import dev.headrace.datastream.lookup.LookupReader;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Reads a {@link JdbcTable} through a session, which it owns. */
final class TableReader<R> implements LookupReader<R> {
    private static final int ROWS_PER_FETCH = 1_000;

    private final Session session;
    private final DescribedTable<R> table;

    TableReader(Session session, DescribedTable<R> table) {
        this.session = session;
        this.table = table;
    }

    @Override
    public List<String> primaryKey() {
        return table.primaryKey();
    }

    /** Lets go of the connection afterwards, since a full cache has no more use for it. */
    @Override
    public void readAll(Rows<R> rows) throws Exception {
        try (session) {
            Connection connection = session.connection();
            // Otherwise the drivers of PostgreSQL and MySQL, in turn, hold the whole result on the heap.
            connection.setAutoCommit(false);
            boolean rowByRow = connection.getMetaData().getDriverName().startsWith("MySQL Connector");
            PreparedStatement select = session.prepared(table.select());
            select.setFetchSize(rowByRow ? Integer.MIN_VALUE : ROWS_PER_FETCH);
            try (ResultSet result = select.executeQuery()) {
                while (result.next()) {
                    rows.put(table.read(result));
                }
            }
        } catch (SQLException e) {
            throw session.failure(e);
        }
    }

    @Override
    public void find(List<String> fields, List<Object> values, Rows<R> rows) throws Exception {
        int[] keyFields = fields.stream().mapToInt(table.binding()::fieldOf).toArray();
        StringJoiner sql = new StringJoiner(" AND ", table.select() + " WHERE ", "");
        for (int field : keyFields) {
            sql.add(table.columns().get(field) + " = ?");
        }
        List<R> found = session.call(connection -> {
            PreparedStatement select = session.prepared(sql.toString());
            for (int i = 0; i < keyFields.length; i++) {
                table.codecs().get(keyFields[i]).bind(select, i + 1, values.get(i));
            }
            List<R> read = new ArrayList<>();
            try (ResultSet result = select.executeQuery()) {
                while (result.next()) {
                    read.add(table.read(result));
                }
            }
            return read;
        });
        for (R row : found) {
            rows.put(row);
        }
    }

    @Override
    public void close() {
        session.close();
    }
}
