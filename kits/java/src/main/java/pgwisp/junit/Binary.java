package pgwisp.junit;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Finds the server's program. */
final class Binary {
  private Binary() {}

  /** $PGWISP_BINARY, or else the one in the jar, which is unpacked into the folder once. */
  static Path find(Path folder) throws IOException {
    String chosen = System.getenv("PGWISP_BINARY");
    if (chosen != null && !chosen.isEmpty()) {
      return Path.of(chosen);
    }
    String platform = System.getProperty("os.name") + "-" + System.getProperty("os.arch");
    URL packed = Binary.class.getResource(platform + "/pgwisp");
    if (packed == null) {
      throw new IOException("the jar has no pgwisp for " + platform + "; name one in PGWISP_BINARY");
    }
    URLConnection entry = packed.openConnection();
    Path unpacked = folder.resolve("pgwisp-" + entry.getContentLengthLong() + "-" + entry.getLastModified());
    if (!Files.exists(unpacked)) {
      Path partial = Files.createTempFile(folder, "pgwisp", ".partial");
      try (InputStream bytes = entry.getInputStream()) {
        Files.copy(bytes, partial, StandardCopyOption.REPLACE_EXISTING);
      }
      if (!partial.toFile().setExecutable(true)) {
        throw new IOException("could not make " + partial + " executable");
      }
      Files.move(partial, unpacked, StandardCopyOption.ATOMIC_MOVE);
    }
    return unpacked;
  }
}
