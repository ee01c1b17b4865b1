import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.postgresql.PGConnection;

/** Prints what the driver answers to the bank's queries and writes. */
final class Ledger {
  /** More than the uses after which the driver names a statement, and asks for binary results. */
  private static final int REPEATS = 8;

  private Ledger() {}

  static void run(Connection connection) throws SQLException, IOException {
    openAccounts(connection);
    loadTransfers();
    readThroughCursors(connection);
    call();
    violate(connection);
    contend();
  }

  private static void openAccounts(Connection connection) throws SQLException {
    String open = "INSERT INTO bank.account VALUES (DEFAULT, ?, ?::bank.kind, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?::jsonb)";
    try (PreparedStatement insert = connection.prepareStatement(open, Statement.RETURN_GENERATED_KEYS);
        PreparedStatement select = connection.prepareStatement("SELECT * FROM bank.account WHERE id = ANY (?)")) {
      for (int at = 1; at <= insert.getParameterMetaData().getParameterCount(); at++) {
        System.out.println(insert.getParameterMetaData().getParameterTypeName(at));
      }
      for (int number = 1; number <= REPEATS; number++) {
        List<Object> values = Arrays.asList("Hölder " + number, number % 2 == 0 ? "savings" : "current",
            new BigDecimal("1000.005").multiply(BigDecimal.valueOf(number)), "X", LocalDate.of(2024, 2, 21 + number),
            LocalTime.of(16, 59, 59, 600_000_000), OffsetDateTime.parse("2024-03-31T02:30:00.000001+05:30"),
            1.0 / number, number % 3 == 0 ? null : number > 4, new byte[] {0, -1}, new UUID(number, -number),
            new int[] {number, 500}, "{\"b\": 1.50, \"a\": [null]}");
        for (int at = 0; at < values.size(); at++) {
          insert.setObject(at + 1, values.get(at));
        }
        insert.executeUpdate();
        Database.show(insert.getGeneratedKeys());
        select.setArray(1, connection.createArrayOf("int8", new Long[] {(long) number, null}));
        Database.show(select.executeQuery());
      }
      Database.execute(connection, "ALTER TABLE bank.account ADD branch text DEFAULT 'north'");
      Database.show(select.executeQuery());
      Database.execute(connection, "ALTER TABLE bank.account DROP branch");
    }
  }

  private static void loadTransfers() throws SQLException, IOException {
    for (String options : List.of("", "reWriteBatchedInserts=true", "preferQueryMode=simple")) {
      try (Connection connection = Database.connect(options);
          PreparedStatement insert =
              connection.prepareStatement("INSERT INTO bank.transfer (source, amount) VALUES (?, ?)")) {
        for (int number = 0; number < 700; number++) {
          insert.setInt(1, 1 + number % REPEATS);
          insert.setDouble(2, number * 1.75);
          insert.addBatch();
        }
        System.out.println(Arrays.stream(insert.executeBatch()).summaryStatistics());
        System.out.println(connection.unwrap(PGConnection.class).getCopyAPI().copyIn(
            "COPY bank.transfer (source, holder, kind) FROM STDIN (FORMAT csv)",
            new StringReader("1,Hölder 2,savings\n2,,\n")));
      }
    }
  }

  private static void readThroughCursors(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      statement.setFetchSize(250);
      ResultSet fees = statement.executeQuery("SELECT fee FROM bank.transfer WHERE fee IS NOT NULL ORDER BY id");
      Database.execute(connection, "DELETE FROM bank.transfer WHERE id > 1500");
      BigDecimal sum = BigDecimal.ZERO;
      while (fees.next()) {
        sum = sum.add(fees.getBigDecimal(1));
      }
      System.out.println(sum);
    }
    try (Statement statement =
        connection.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_UPDATABLE)) {
      ResultSet accounts = statement.executeQuery("SELECT id, holder FROM bank.account ORDER BY id");
      accounts.absolute(2);
      accounts.updateString("holder", "Renamed");
      accounts.updateRow();
    }
    connection.commit();
    connection.setAutoCommit(true);
    Database.show(connection, "SELECT * FROM bank.transfer WHERE holder = {fn concat('Re', 'named')} ORDER BY id");
    Database.show(connection, "SELECT * FROM bank.totals ORDER BY kind");
  }

  private static void call() throws SQLException {
    try (Connection connection = Database.connect("escapeSyntaxCallMode=callIfNoReturn");
        CallableStatement withdraw = connection.prepareCall("{call bank.withdraw(?, ?, ?)}");
        CallableStatement richest = connection.prepareCall("{? = call bank.richest(?)}")) {
      withdraw.setLong(1, 8);
      withdraw.setBigDecimal(2, new BigDecimal("7999.99"));
      withdraw.setNull(3, Types.NUMERIC);
      withdraw.registerOutParameter(3, Types.NUMERIC);
      withdraw.execute();
      System.out.println(withdraw.getBigDecimal(3) + " " + withdraw.getWarnings().getMessage());
      Database.showError(withdraw::execute);
      connection.setAutoCommit(false);
      richest.registerOutParameter(1, Types.REF_CURSOR);
      richest.setInt(2, 3);
      richest.execute();
      Database.show((ResultSet) richest.getObject(1));
    }
    try (Connection connection = Database.connect("");
        CallableStatement summary = connection.prepareCall("{call bank.summary(?, ?, ?)}")) {
      summary.setLong(1, 3);
      summary.registerOutParameter(2, Types.BIGINT);
      summary.registerOutParameter(3, Types.NUMERIC);
      summary.execute();
      System.out.println(summary.getLong(2) + " " + summary.getBigDecimal(3));
    }
  }

  private static void violate(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    for (String wrong : List.of("UPDATE bank.account SET balance = -1", "DELETE FROM bank.account",
        "UPDATE bank.account SET holder = NULL", "UPDATE bank.account SET holder = 'All'",
        "UPDATE bank.transfer SET kind = NULL", "INSERT INTO bank.transfer (id, source) VALUES (1, 1)")) {
      Savepoint before = connection.setSavepoint();
      Database.showError(() -> Database.execute(connection, wrong));
      Database.showError(() -> Database.execute(connection, "SELECT 1"));
      connection.rollback(before);
    }
    connection.setAutoCommit(true);
    try (Statement batch = connection.createStatement()) {
      batch.addBatch("DELETE FROM bank.transfer");
      batch.addBatch("INSERT INTO bank.transfer (source) VALUES (-1)");
      Database.showError(batch::executeBatch);
      batch.setQueryTimeout(1);
      Database.showError(() -> batch.execute("SELECT pg_sleep(300)"));
    }
    Database.show(connection, "SELECT count(*) FROM bank.transfer");
  }

  private static void contend() throws SQLException {
    try (Connection first = Database.connect(""); Connection second = Database.connect("")) {
      for (Connection each : List.of(first, second)) {
        each.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
        each.setAutoCommit(false);
        Database.show(each, "SELECT sum(balance) FROM bank.account");
      }
      Database.execute(first, "UPDATE bank.account SET balance = 0 WHERE id = 1");
      Database.execute(second, "UPDATE bank.account SET balance = 0 WHERE id = 2");
      first.commit();
      Database.showError(second::commit);
      first.setReadOnly(true);
      Database.showError(() -> Database.execute(first, "TRUNCATE bank.transfer"));
    }
  }
}
