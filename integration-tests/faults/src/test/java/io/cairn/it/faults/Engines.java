package io.cairn.it.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cli.Main;
import io.cairn.spark.CairnCatalog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** The {@code cairn} command and one local Spark, both in this process. */
final class Engines {
  private Engines() {}

  /** Returns the lines of its output, or throws its error message. */
  static List<String> cairn(Object... arguments) throws IOException {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    if (Main.run(Stream.of(arguments).map(Object::toString).toArray(String[]::new), out, err)
        != 0) {
      String message = err.toString(UTF_8).strip();
      // A stack trace is how the command reports a bug.
      if (message.contains("\tat ")) {
        throw new IllegalStateException(message);
      }
      throw new IOException(message);
    }
    return out.toString(UTF_8).lines().toList();
  }

  static SparkSession spark() {
    return SparkSession.builder()
        .master("local[2]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.sql.warehouse.dir", Path.of("target/warehouse").toAbsolutePath().toString())
        .config("spark.sql.shuffle.partitions", 1)
        // Compiling each statement would take longer than running it.
        .config("spark.sql.codegen.wholeStage", false)
        .config("spark.sql.codegen.factoryMode", "NO_CODEGEN")
        .config("spark.sql.adaptive.enabled", false)
        .config("spark.sql.catalog.cairn", CairnCatalog.class.getName())
        .getOrCreate();
  }

  /** Runs a statement in which {@code $t} is the table, and returns its rows as text. */
  static List<String> sql(String table, String statement) {
    String name = "cairn.`" + table.replace("`", "``") + "`";
    return spark().sql(statement.replace("$t", name)).collectAsList().stream()
        .map(row -> row.mkString(" "))
        .toList();
  }
}
