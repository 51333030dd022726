package io.cairn.schema;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.error.UsageException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Row keys as people read and type them, in a source that may have no schema. */
public final class KeyText {
  private KeyText() {}

  public static String format(@Nullable Schema schema, ByteString key) {
    return schema == null ? key.toString() : schema.key().format(schema.columns(), key.view());
  }

  /**
   * The keys from one up to another; an empty text is no bound. Each is key text, or the values of
   * the first key columns with commas between them.
   */
  public static KeyRange range(@Nullable Schema schema, String start, String stop) {
    KeyRange keys = new KeyRange(bound(schema, start), bound(schema, stop));
    if (keys.isEmpty() && !keys.start().equals(keys.stop())) {
      throw new UsageException("--start comes after --stop in the order of the keys");
    }
    return keys;
  }

  private static ByteString bound(@Nullable Schema schema, String text) {
    if (text.isEmpty() || schema == null || spellsBytes(schema, text)) {
      return BinaryText.parse(text);
    }
    int keyColumns = schema.key().columns().size();
    return schema.key().parse(schema.columns(), List.of(text.split(",", keyColumns)));
  }

  /** Whether text gives a key's bytes, with {@code \xNN}, instead of its columns' values. */
  public static boolean spellsBytes(Schema schema, String text) {
    return schema.key().isPlainBytes() || text.contains("\\x");
  }
}
