package dev.headrace.jdbc.dialect;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;

/** How a dialect asks its database. */
public interface Catalog {
    DatabaseMetaData metaData() throws SQLException;

    /** Runs a statement, and gives the rows that it has, if any. Each value is text, and empty in place of null. */
    List<List<String>> query(String sql, String... parameters) throws SQLException;
}
