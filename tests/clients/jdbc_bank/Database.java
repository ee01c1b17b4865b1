import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.StringJoiner;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Connects, and prints what comes back. */
final class Database {
  interface Action {
    void run() throws SQLException;
  }

  private Database() {}

  static Connection connect(String options) throws SQLException {
    String url = "jdbc:postgresql://%s:%s/%s?%s"
        .formatted(System.getenv("PGHOST"), System.getenv("PGPORT"), System.getenv("PGDATABASE"), options);
    return DriverManager.getConnection(url, System.getenv("PGUSER"), null);
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  static void show(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      show(statement.executeQuery(query));
    }
  }

  /** Prints the rows and closes them. SPECIFIC_NAME is left out, since it holds an OID. */
  static void show(ResultSet rows) throws SQLException {
    try (rows) {
      ResultSetMetaData columns = rows.getMetaData();
      while (rows.next()) {
        StringJoiner line = new StringJoiner(", ");
        for (int column = 1; column <= columns.getColumnCount(); column++) {
          String label = columns.getColumnLabel(column);
          Object value = rows.getObject(column);
          if (!label.equalsIgnoreCase("SPECIFIC_NAME")) {
            line.add(label + "=" + (value instanceof byte[] bytes ? Arrays.toString(bytes) : value));
          }
        }
        System.out.println(line);
      }
    }
  }

  static void showError(Action action) {
    try {
      action.run();
    } catch (SQLException error) {
      SQLException cause = error instanceof PSQLException ? error : error.getNextException();
      ServerErrorMessage fields = ((PSQLException) cause).getServerErrorMessage();
      System.out.println(Arrays.asList(fields.getSQLState(), fields.getMessage(), fields.getSchema(),
          fields.getTable(), fields.getColumn(), fields.getDatatype(), fields.getConstraint()));
      return;
    }
    throw new AssertionError("it should have failed");
  }
}
