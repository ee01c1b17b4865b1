import java.sql.Connection;

/** A bank in plain JDBC: migrations, DatabaseMetaData, every way to send a statement, and contention. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws Exception {
    try (Connection connection = Database.connect("")) {
      Migrations.migrate(connection, 1);
      Reflection.print(connection);
      Migrations.migrate(connection, Migrations.LATEST);
      Reflection.print(connection);
      Ledger.run(connection);
      Migrations.migrate(connection, 1);
      Reflection.print(connection);
      Migrations.migrate(connection, 0);
      Migrations.migrate(connection, Migrations.LATEST);
    }
    System.out.println("finished");
  }
}
