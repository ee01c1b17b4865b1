package pgwisp.junit;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** One test's fork of the migrated database, with the controls of its clock and its faults. */
public final class Database {
  private final PGSimpleDataSource source;
  private final Connection connection;

  Database(PGSimpleDataSource source) throws SQLException {
    this.source = source;
    source.setOptions("-c pgwisp.track_statements=off");
    connection = source.getConnection();
    source.setOptions(null);
  }

  public DataSource dataSource() {
    return source;
  }

  /** For a pool of the application's own. It names the user too, who has no password. */
  public String jdbcUrl() {
    return "jdbc:postgresql://%s:%d/%s?user=%s"
        .formatted(source.getServerNames()[0], source.getPortNumbers()[0], source.getDatabaseName(), source.getUser());
  }

  /** Freezes the database's clock; null frees it. */
  public void setClock(Instant time) throws SQLException {
    call("set_clock", time);
  }

  public void advanceClock(Duration by) throws SQLException {
    call("advance_clock", by.getSeconds() + " s " + by.getNano() / 1000 + " us");
  }

  /** Makes random numbers, bytes and UUIDs repeat. */
  public void seed(long seed) throws SQLException {
    call("seed", seed);
  }

  /** Fails the next statements that match a regular expression, whatever their case. */
  public void fail(String pattern, String sqlState, int times) throws SQLException {
    call("fail", pattern, sqlState, times);
  }

  /** Holds the next statement that matches until {@link #resume}. */
  public void pause(String pattern) throws SQLException {
    call("pause", pattern);
  }

  /** Returns once every pause has caught a statement. */
  public void awaitPause() throws SQLException {
    call("await_pause");
  }

  public void resume() throws SQLException {
    call("resume");
  }

  /** Puts the fork back as it was made. Its connections stay open. */
  public void reset() throws SQLException {
    call("reset");
  }

  /** Copies what is committed now, to be saved when the run ends, and returns the name of the copy. */
  String keep() throws SQLException {
    return call("keep");
  }

  void close() throws SQLException {
    connection.close();
  }

  private synchronized String call(String control, Object... arguments) throws SQLException {
    String places = String.join(", ", Collections.nCopies(arguments.length, "?"));
    String sql = "SELECT pg_catalog.pgwisp_" + control + "(" + places + ")";
    try (PreparedStatement call = connection.prepareStatement(sql)) {
      for (int index = 0; index < arguments.length; index++) {
        call.setObject(index + 1, arguments[index] == null ? null : arguments[index].toString(), Types.OTHER);
      }
      try (ResultSet result = call.executeQuery()) {
        result.next();
        return result.getString(1);
      }
    }
  }
}
