import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The schema's versions. A move between any two is one transaction. */
final class Migrations {
  private record Step(String up, String down) {}

  private static final List<Step> STEPS = List.of(
      new Step("""
          CREATE SCHEMA bank;
          CREATE TYPE bank.kind AS ENUM ('current', 'savings');
          CREATE DOMAIN bank.amount AS numeric(12, 2) CHECK (VALUE >= 0);
          CREATE TABLE bank.account (
            id serial PRIMARY KEY, holder varchar(30) NOT NULL, kind bank.kind NOT NULL DEFAULT 'current',
            balance bank.amount NOT NULL DEFAULT 0, currency char(3) DEFAULT 'EUR', UNIQUE (holder, kind));
          COMMENT ON TABLE bank.account IS 'One for each holder and kind';
          COMMENT ON COLUMN bank.account.balance IS 'Never overdrawn'
          """, "DROP SCHEMA bank CASCADE"),
      new Step("""
          ALTER TABLE bank.account ALTER id TYPE bigint, ADD opened date, ADD cutoff time(0), ADD seen timestamptz,
            ADD rate float8, ADD frozen boolean, ADD signature bytea, ADD card uuid, ADD limits int[], ADD notes jsonb;
          CREATE TABLE bank.transfer (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            source bigint NOT NULL REFERENCES bank.account ON DELETE RESTRICT,
            holder varchar(30), kind bank.kind, amount bank.amount,
            fee numeric GENERATED ALWAYS AS (round(amount / 100, 2)) STORED,
            FOREIGN KEY (holder, kind) REFERENCES bank.account (holder, kind) MATCH FULL ON UPDATE CASCADE DEFERRABLE);
          CREATE INDEX large_transfers ON bank.transfer (source, amount DESC) WHERE amount > 1000;
          CREATE INDEX ON bank.account (lower(holder));
          CREATE VIEW bank.totals AS SELECT kind, sum(balance) AS balance FROM bank.account GROUP BY kind;
          CREATE FUNCTION bank.summary(account bigint, OUT transfers bigint, OUT fees numeric) LANGUAGE sql
            AS 'SELECT count(*), sum(fee) FROM bank.transfer WHERE source = account';
          GRANT SELECT, UPDATE (amount) ON bank.transfer TO PUBLIC
          """, """
          DROP FUNCTION bank.summary; DROP VIEW bank.totals; DROP TABLE bank.transfer; DROP INDEX bank.account_lower_idx;
          ALTER TABLE bank.account ALTER id TYPE int, DROP opened, DROP cutoff, DROP seen, DROP rate, DROP frozen,
            DROP signature, DROP card, DROP limits, DROP notes
          """),
      new Step("""
          CREATE PROCEDURE bank.withdraw(which bigint, amount numeric, INOUT remaining numeric) AS $$
          BEGIN
            UPDATE bank.account SET balance = balance - amount WHERE id = which
              RETURNING balance INTO STRICT remaining;
            RAISE NOTICE 'withdrew %', amount;
          EXCEPTION WHEN check_violation THEN
            RAISE 'account % cannot cover %', which, amount USING ERRCODE = 'B0001';
          END $$ LANGUAGE plpgsql;
          CREATE FUNCTION bank.richest(how_many int) RETURNS refcursor AS $$
          DECLARE accounts refcursor;
          BEGIN
            OPEN accounts FOR SELECT holder, balance FROM bank.account ORDER BY balance DESC LIMIT how_many;
            RETURN accounts;
          END $$ LANGUAGE plpgsql
          """, "DROP ROUTINE bank.withdraw, bank.richest"));

  static final int LATEST = STEPS.size();

  private Migrations() {}

  static void migrate(Connection connection, int target) throws SQLException {
    connection.setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE IF NOT EXISTS history (version int PRIMARY KEY); LOCK history");
      ResultSet applied = statement.executeQuery("SELECT count(*) FROM history");
      applied.next();
      int version = applied.getInt(1);
      for (; version < target; version++) {
        statement.execute(STEPS.get(version).up());
        statement.execute("INSERT INTO history SELECT count(*) + 1 FROM history");
      }
      for (; version > target; version--) {
        statement.execute(STEPS.get(version - 1).down());
        statement.execute("DELETE FROM history WHERE version = (SELECT max(version) FROM history)");
      }
    }
    connection.commit();
    connection.setAutoCommit(true);
  }
}
