package pgwisp.junit;

import java.nio.file.Path;
import java.util.List;

/** What {@link Pgwisp} was told. {@code migration} may be null. */
record Settings(List<Path> init, Migration migration, List<Path> inputs, List<String> args, Path folder) {}
