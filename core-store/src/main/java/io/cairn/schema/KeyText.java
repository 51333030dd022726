package io.cairn.schema;

import io.cairn.cell.ByteString;
import org.jspecify.annotations.Nullable;

/** Row keys as people read and type them, in a source that may have no schema. */
public final class KeyText {
  private KeyText() {}

  public static String format(@Nullable Schema schema, ByteString key) {
    return schema == null ? key.toString() : schema.key().format(schema.columns(), key.view());
  }

  /** Whether text gives a key's bytes, with {@code \xNN}, instead of its columns' values. */
  public static boolean spellsBytes(Schema schema, String text) {
    return schema.key().isPlainBytes() || text.contains("\\x");
  }
}
