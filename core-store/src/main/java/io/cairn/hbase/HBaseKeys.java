package io.cairn.hbase;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.schema.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keys in Cairn's own encoding go to HBase only if the user has chosen so. */
public final class HBaseKeys {
  private HBaseKeys() {}

  /** Reads the setting {@code key-encoding}, which is null if it is not given. */
  public static boolean allowsCairnKeys(@Nullable String keyEncoding) {
    if (keyEncoding != null && !keyEncoding.equalsIgnoreCase("cairn")) {
      throw Names.unknown("key encoding", keyEncoding, List.of("cairn"));
    }
    return keyEncoding != null;
  }

  /** Refuses a typed table's key, unless that is just the bytes of one string. */
  public static void requirePlain(Schema schema) {
    if (!schema.key().isPlainBytes()) {
      throw new UsageException(
          ("the key (%s) is not one string, so HBase applications would not find its rows:"
                  + " give a mapping, or choose Cairn's encoding with --key-encoding cairn")
              .formatted(Names.printable(schema.keyText())));
    }
  }
}
