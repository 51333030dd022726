package io.cairn.cli.shell;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cli.shell.syntax.Value;
import io.cairn.warehouse.QualifiedName;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One region of a table, or all of them. A region is named {@code TABLE,START.ENCODED.}, or by the
 * 32 hex digits alone. They are a hash of the table's name and both ends, so a name from before a
 * split or a merge finds nothing.
 */
record Regions(OpenTable table, KeyRange keys) {
  private static final Pattern NAME = Pattern.compile("(?s)(?:([^,]*),.*\\.)?([0-9a-f]{32})\\.?");

  /** The regions that the name of a table or of a region stands for. */
  static Regions named(Value name, Tables tables) throws IOException {
    boolean isTable =
        !NAME.matcher(name.word()).matches() || tables.find(tables.nameOf(name)).isPresent();
    return isTable ? new Regions(tables.get(name), KeyRange.ALL) : one(name, tables);
  }

  static Regions one(Value name, Tables tables) throws IOException {
    Matcher parts = NAME.matcher(name.word());
    if (!parts.matches()) {
      throw name.expected("a region's name, or its 32 hex digits, as list_regions shows them");
    }
    List<QualifiedName> candidates =
        parts.group(1) == null
            ? tables.all()
            : List.of(tables.nameOf(Value.string(name.at(), parts.group(1))));
    for (QualifiedName candidate : candidates) {
      Optional<OpenTable> table = tables.find(candidate);
      for (Regions region : table.isPresent() ? each(table.get()) : List.<Regions>of()) {
        if (region.encoded().equals(parts.group(2))) {
          return region;
        }
      }
    }
    throw name.mistake("no region has this name now: see list_regions");
  }

  static List<Regions> each(OpenTable table) throws IOException {
    return table.version().regions().ranges().stream()
        .map(keys -> new Regions(table, keys))
        .toList();
  }

  String name() {
    return table + "," + keys.start() + "." + encoded() + ".";
  }

  private String encoded() {
    ByteBuilder identity = new ByteBuilder();
    for (ByteString part : List.of(ByteString.utf8(table.toString()), keys.start(), keys.stop())) {
      identity.putInt(part.length()).put(part);
    }
    return UUID.nameUUIDFromBytes(identity.copy().array()).toString().replace("-", "");
  }
}
