package pgwisp.junit;

import javax.sql.DataSource;

/** Prepares the database that every test's is forked from. */
@FunctionalInterface
public interface Migration {
  void run(DataSource source) throws Exception;
}
