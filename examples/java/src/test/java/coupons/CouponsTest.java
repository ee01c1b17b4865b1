package coupons;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import pgwisp.junit.Database;
import pgwisp.junit.Pgwisp;

class CouponsTest {
  @RegisterExtension
  static final Pgwisp PGWISP = new Pgwisp()
      .migrate(source -> Flyway.configure().dataSource(source).load().migrate())
      .inputs("src/main/resources/db/migration");

  @RepeatedTest(8)
  void aCouponIsRedeemedOnce(DataSource source) throws SQLException {
    Coupons coupons = new Coupons(source);
    coupons.issue("WELCOME");
    assertTrue(coupons.redeem("WELCOME"));
    assertFalse(coupons.redeem("WELCOME"));
  }

  @Test
  void aCouponExpires(Database database) throws SQLException {
    Coupons coupons = new Coupons(database.dataSource());
    database.setClock(Instant.parse("2030-01-01T00:00:00Z"));
    coupons.issue("WELCOME");
    database.advanceClock(Duration.ofDays(31));
    assertFalse(coupons.redeem("WELCOME"));
  }

  @Test
  void aConflictIsRetried(Database database) throws SQLException {
    Coupons coupons = new Coupons(database.dataSource());
    coupons.issue("WELCOME");
    database.fail("^update", "40001", 2);
    assertTrue(coupons.redeem("WELCOME"));
  }
}
