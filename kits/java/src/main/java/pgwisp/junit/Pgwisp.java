package pgwisp.junit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives each test, and its {@code @BeforeEach} and {@code @AfterEach} methods, a private database as a parameter of
 * type {@link DataSource} or {@link Database}. It is immutable. Classes that register one instance share one server,
 * which starts on first use and ends with the JVM.
 */
public final class Pgwisp implements ParameterResolver, AfterEachCallback {
  private static final Settings DEFAULTS = new Settings(
      List.of(), null, List.of(), List.of(), Path.of(Files.exists(Path.of("pom.xml")) ? "target" : "build", "pgwisp"));

  private final Settings settings;
  private final Namespace namespace;

  /** An empty database, as for {@code @ExtendWith(Pgwisp.class)}. */
  public Pgwisp() {
    this(DEFAULTS);
  }

  private Pgwisp(Settings settings) {
    this.settings = settings;
    namespace = Namespace.create(Pgwisp.class, settings);
  }

  /** SQL files, or folders of migrations, to load first. */
  public Pgwisp init(String... paths) {
    return new Pgwisp(
        new Settings(paths(paths), settings.migration(), settings.inputs(), settings.args(), settings.folder()));
  }

  /** It runs once, after those. */
  public Pgwisp migrate(Migration migration) {
    return new Pgwisp(
        new Settings(settings.init(), migration, settings.inputs(), settings.args(), settings.folder()));
  }

  /** The files and folders that decide what the migration does. With them, its result is cached. */
  public Pgwisp inputs(String... paths) {
    return new Pgwisp(
        new Settings(settings.init(), settings.migration(), paths(paths), settings.args(), settings.folder()));
  }

  /** Further options of pgwisp, such as {@code "--pg-version", "18"}. */
  public Pgwisp args(String... args) {
    return new Pgwisp(
        new Settings(settings.init(), settings.migration(), settings.inputs(), List.of(args), settings.folder()));
  }

  /** For the cache and for failed tests' data; by default {@code target/pgwisp} or {@code build/pgwisp}. */
  public Pgwisp folder(String path) {
    return new Pgwisp(
        new Settings(settings.init(), settings.migration(), settings.inputs(), settings.args(), Path.of(path)));
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return context.getTestMethod().isPresent() && (type == DataSource.class || type == Database.class);
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Database database = context.getStore(namespace).getOrComputeIfAbsent(Database.class, key -> {
      try {
        return server(context).fork();
      } catch (SQLException error) {
        throw new ParameterResolutionException("could not fork the database", error);
      }
    }, Database.class);
    return parameter.getParameter().getType() == Database.class ? database : database.dataSource();
  }

  @Override
  public void afterEach(ExtensionContext context) throws SQLException {
    Database database = context.getStore(namespace).remove(Database.class, Database.class);
    if (database == null) {
      return;
    }
    try {
      if (context.getExecutionException().filter(Pgwisp::isFailure).isPresent()) {
        System.err.printf("To look at what %s committed: %s %s%n",
            context.getDisplayName(), server(context).lookCommand(), database.keep());
      }
    } finally {
      database.close();
    }
  }

  private Server server(ExtensionContext context) {
    return context.getRoot().getStore(namespace).getOrComputeIfAbsent(Server.class, key -> {
      try {
        return Server.start(settings);
      } catch (Exception error) {
        throw new ParameterResolutionException("could not prepare the database: " + error.getMessage(), error);
      }
    }, Server.class);
  }

  private static boolean isFailure(Throwable thrown) {
    return !(thrown instanceof org.opentest4j.TestAbortedException);
  }

  private static List<Path> paths(String... paths) {
    return Arrays.stream(paths).map(Path::of).toList();
  }
}
