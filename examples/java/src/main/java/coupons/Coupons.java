package coupons;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Coupons that expire, and can be redeemed once. */
public record Coupons(DataSource source) {
  private static final int ATTEMPTS = 4;

  public void issue(String code) throws SQLException {
    write("INSERT INTO coupon (code) VALUES (?)", code);
  }

  public boolean redeem(String code) throws SQLException {
    for (int attempt = 1; ; attempt++) {
      try {
        return write("UPDATE coupon SET is_used = true WHERE code = ? AND NOT is_used AND expires > now()", code) == 1;
      } catch (SQLException error) {
        if (!"40001".equals(error.getSQLState()) || attempt == ATTEMPTS) {
          throw error;
        }
      }
    }
  }

  private int write(String sql, String code) throws SQLException {
    try (Connection connection = source.getConnection(); PreparedStatement write = connection.prepareStatement(sql)) {
      write.setString(1, code);
      return write.executeUpdate();
    }
  }
}
