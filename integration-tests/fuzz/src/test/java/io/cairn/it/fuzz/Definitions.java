package io.cairn.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteView;
import io.cairn.error.CairnException;
import io.cairn.schema.Ddl;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import java.util.List;

/** A mapping, a catalog, or columns and a key with a line break between them. */
final class Definitions implements Target {
  static final List<String> SAMPLES =
      List.of(
          "id STRING :key, n INT d:n, m DECIMAL(10,2) d:m#s, t TIMESTAMP d:\\x00t, all MAP<STRING,INT> e:",
          "id BIGINT :key#s, a ARRAY<STRUCT<x:INT,y:STRING>> d:a, j MAP<STRING,ARRAY<DOUBLE>> d:j#s",
          """
          {"table": {"name": "t"}, "rowkey": "salt:caller:n:start", "columns": {
          "salt": {"cf": "rowkey", "col": "salt", "type": "salt", "length": "1"},
          "caller": {"cf": "rowkey", "col": "caller", "type": "string", "delimiter": "_"},
          "n": {"cf": "rowkey", "col": "n#s", "type": "int", "length": "4"},
          "start": {"cf": "rowkey", "col": "start", "type": "bigint", "reversed": true},
          "day": {"cf": "d", "col": "day#s", "type": "date"}}}""",
          "caller string, start timestamp, `a b` decimal(30,4)\nbucket(5, caller, month(start)), caller, start desc",
          "id string, n int, m decimal(20,3), f double, d date, b binary\nreverse(id), n desc, m, f, d, b");

  @Override
  public List<byte[]> seeds() {
    return Target.utf8(SAMPLES.toArray(String[]::new));
  }

  static Schema parse(String text) {
    if (text.startsWith("{")) {
      return Mappings.parseCatalog(text);
    }
    String[] parts = text.split("\n", 2);
    return parts.length == 1 ? Mappings.parse(text) : Schema.parse(parts[0], parts[1]);
  }

  @Override
  public void run(byte[] input) {
    String text = new String(input, UTF_8);
    Schema schema = parse(text);
    // A version file holds a table's schema as these texts.
    if (!text.startsWith("{") && text.contains("\n")) {
      String stored = Ddl.format(schema.columns());
      try {
        assertThat(Schema.parse(stored, schema.keyText())).isEqualTo(schema);
      } catch (CairnException e) {
        throw new AssertionError("a schema cannot be read back", e);
      }
    }
    requireNonNull(schema.key().format(schema.columns(), ByteView.of(input)));
  }
}
