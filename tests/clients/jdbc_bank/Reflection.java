import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Prints what DatabaseMetaData and ResultSetMetaData know of the schema. */
final class Reflection {
  private static final String SCHEMA = "bank";

  private Reflection() {}

  static void print(Connection connection) throws SQLException {
    DatabaseMetaData meta = connection.getMetaData();
    System.out.println(List.of(meta.getDatabaseMajorVersion(), meta.getMaxColumnNameLength(),
        meta.getMaxColumnsInIndex(), meta.getDefaultTransactionIsolation(), meta.getSQLKeywords(),
        connection.getSchema(), connection.isValid(60)));
    Database.show(meta.getCatalogs());
    Database.show(meta.getSchemas());
    Database.show(meta.getTables(null, SCHEMA, "%", null));
    Database.show(meta.getColumns(null, SCHEMA, "%", "%"));
    Database.show(meta.getUDTs(null, SCHEMA, "%", null));
    Database.show(meta.getFunctions(null, SCHEMA, "%"));
    Database.show(meta.getFunctionColumns(null, SCHEMA, "%", "%"));
    Database.show(meta.getProcedures(null, SCHEMA, "%"));
    Database.show(meta.getProcedureColumns(null, SCHEMA, "%", "%"));
    try (ResultSet tables = meta.getTables(null, SCHEMA, "%", new String[] {"TABLE", "VIEW"})) {
      while (tables.next()) {
        printTable(connection, tables.getString("TABLE_NAME"));
      }
    }
    try (ResultSet types = meta.getTypeInfo()) {
      int found = 0;
      while (types.next()) {
        found += List.of("int4", "_jsonb", "kind", "amount").contains(types.getString("TYPE_NAME")) ? 1 : 0;
      }
      System.out.println(found);
    }
  }

  private static void printTable(Connection connection, String table) throws SQLException {
    DatabaseMetaData meta = connection.getMetaData();
    Database.show(meta.getPrimaryKeys(null, SCHEMA, table));
    Database.show(meta.getImportedKeys(null, SCHEMA, table));
    Database.show(meta.getExportedKeys(null, SCHEMA, table));
    Database.show(meta.getTablePrivileges(null, SCHEMA, table));
    Database.show(meta.getColumnPrivileges(null, SCHEMA, table, "%"));
    Database.show(meta.getBestRowIdentifier(null, SCHEMA, table, DatabaseMetaData.bestRowSession, true));
    // Without the sizes, which are estimates.
    try (ResultSet index = meta.getIndexInfo(null, SCHEMA, table, false, true)) {
      while (index.next()) {
        for (String column : List.of("INDEX_NAME", "NON_UNIQUE", "COLUMN_NAME", "ASC_OR_DESC", "FILTER_CONDITION")) {
          System.out.println(column + "=" + index.getString(column));
        }
      }
    }
    try (Statement statement = connection.createStatement()) {
      String query = "SELECT * FROM bank." + statement.enquoteIdentifier(table, true) + " LIMIT 0";
      ResultSetMetaData columns = statement.executeQuery(query).getMetaData();
      for (int at = 1; at <= columns.getColumnCount(); at++) {
        System.out.println(List.of(columns.getTableName(at), columns.getColumnName(at), columns.getColumnTypeName(at),
            columns.getPrecision(at), columns.getScale(at), columns.isNullable(at), columns.isAutoIncrement(at)));
      }
    }
  }
}
