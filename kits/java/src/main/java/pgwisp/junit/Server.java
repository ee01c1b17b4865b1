package pgwisp.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.postgresql.ds.PGSimpleDataSource;

/** A running pgwisp. JUnit closes it: before 5.13 as a CloseableResource, and since then as an AutoCloseable. */
@SuppressWarnings("deprecation")
final class Server implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  // Both end when their input does, as it does however the JVM ends. The second fails unless it is sent a line.
  private static final String SERVE = "echo \"$DATABASE_URL\"; while read -r _; do :; done";
  private static final String SERVE_UNTIL_DONE = "echo \"$DATABASE_URL\"; read -r _";
  private static final Duration STALE_CACHE_AGE = Duration.ofDays(1);

  private final Process process;
  private final Thread logCopier;
  private final URI url;
  private String lookCommand;

  private Server(List<String> command, String script) throws IOException {
    process = new ProcessBuilder(joined(command, "--", "/bin/sh", "-c", script)).start();
    // Build tools capture System.err, and take anything on the JVM's own descriptors for a fault.
    logCopier = new Thread(() -> process.errorReader(UTF_8).lines().forEach(System.err::println), "pgwisp log");
    logCopier.setDaemon(true);
    logCopier.start();
    String line = process.inputReader(UTF_8).readLine();
    if (line == null) {
      close();
      throw new IOException("pgwisp did not start, for the reason on standard error");
    }
    url = URI.create(line);
  }

  static Server start(Settings settings) throws Exception {
    Path folder = Files.createDirectories(settings.folder().toAbsolutePath());
    String binary = Binary.find(folder).toString();
    List<String> command = joined(List.of(binary), "run", "--database", "test", "--fork-ttl", "1");
    command.addAll(settings.args());
    List<String> loading = new ArrayList<>(command);
    settings.init().forEach(path -> loading.addAll(List.of("--init", path.toString())));
    boolean isCached = !settings.inputs().isEmpty();
    Path saved = isCached ? folder.resolve("migrated-" + digest(command, settings) + ".wisp") : null;
    if (isCached && !Files.exists(saved)) {
      saveMigrated(saved, loading, settings.migration());
    }
    String failed = folder.resolve("failed.wisp").toString();
    Server server = new Server(
        joined(isCached ? joined(command, "--load", saved.toString()) : loading, "--save-on-failure", failed), SERVE);
    List<String> look = joined(command, "--load", failed, "--", "psql");
    server.lookCommand = look.stream().map(Server::shellWord).collect(Collectors.joining(" "));
    server.migrate(isCached ? null : settings.migration());
    return server;
  }

  /** With the name of a kept database after it, this opens that in psql once the run is over. */
  String lookCommand() {
    return lookCommand;
  }

  Database fork() throws SQLException {
    return new Database(source("~" + UUID.randomUUID()));
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    try {
      process.waitFor();
      logCopier.join();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private PGSimpleDataSource source(String suffix) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setServerNames(new String[] {url.getHost()});
    source.setPortNumbers(new int[] {url.getPort()});
    source.setUser(url.getUserInfo());
    source.setDatabaseName(url.getPath().substring(1) + suffix);
    source.setSslMode("disable");
    return source;
  }

  private void migrate(Migration migration) throws Exception {
    try {
      if (migration != null) {
        migration.run(source(""));
      }
    } catch (Exception error) {
      close();
      throw error;
    }
  }

  private static void saveMigrated(Path saved, List<String> command, Migration migration) throws Exception {
    try (DirectoryStream<Path> others = Files.newDirectoryStream(saved.getParent(), "migrated-*.wisp")) {
      for (Path old : others) {
        if (System.currentTimeMillis() - old.toFile().lastModified() > STALE_CACHE_AGE.toMillis()) {
          Files.deleteIfExists(old);
        }
      }
    }
    Server server = new Server(joined(command, "--save", saved.toString()), SERVE_UNTIL_DONE);
    server.migrate(migration);
    server.process.getOutputStream().write('\n');
    server.close();
    if (server.process.waitFor() != 0) {
      throw new IOException("pgwisp did not save the migrated database");
    }
  }

  private static String digest(List<String> command, Settings settings) throws IOException, NoSuchAlgorithmException {
    Path binary = Path.of(command.get(0));
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    digest.update("%s %d %s %s".formatted(command, Files.size(binary), Files.getLastModifiedTime(binary),
        System.getenv("PGWISP_PG_VERSION")).getBytes(UTF_8));
    for (Path input : Stream.concat(settings.init().stream(), settings.inputs().stream()).toList()) {
      try (Stream<Path> all = Files.walk(input, FileVisitOption.FOLLOW_LINKS)) {
        for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
          digest.update((file + "\0" + Files.size(file) + "\0").getBytes(UTF_8));
          digest.update(Files.readAllBytes(file));
        }
      }
    }
    return HexFormat.of().formatHex(digest.digest(), 0, 16);
  }

  private static List<String> joined(List<String> words, String... more) {
    List<String> all = new ArrayList<>(words);
    all.addAll(List.of(more));
    return all;
  }

  private static String shellWord(String word) {
    return word.matches("[\\w./=:-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
