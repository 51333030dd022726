package io.cairn.table;

import io.cairn.cell.ByteString;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.hfile.HFileOptions;
import io.cairn.index.Index;
import io.cairn.scan.Retention;
import io.cairn.schema.Column;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A column family: how its new files are written, and which of its cells a read returns.
 *
 * @param inMemory whether its blocks have first call on the embedded store's cache
 */
public record Family(
    String name, HFileOptions options, Retention retention, List<Index> indexes, boolean inMemory)
    implements Serializable {
  private static final int LONGEST_NAME = Byte.MAX_VALUE;

  public Family {
    checkName(name);
    indexes = List.copyOf(indexes);
  }

  /** A family with no index, whose blocks have no priority in the cache. */
  public Family(String name, HFileOptions options, Retention retention) {
    this(name, options, retention, List.of(), false);
  }

  /** A family with the default settings. */
  public static Family named(String name) {
    return new Family(name, HFileOptions.DEFAULT, Retention.DEFAULT);
  }

  /**
   * The family that has this name; if none has, the error offers the nearest.
   *
   * @hidden
   */
  public static Family find(List<Family> families, String name) {
    return families.stream()
        .filter(family -> family.name.equals(name))
        .findFirst()
        .orElseThrow(
            () -> Names.unknown("family", name, families.stream().map(Family::name).toList()));
  }

  /**
   * In the order of their names' bytes, which is that of a row's cells.
   *
   * @hidden
   */
  public static List<Family> inCellOrder(List<Family> families) {
    return families.stream().sorted(Comparator.comparing(Family::bytes)).toList();
  }

  /** Whether HBase allows this name. Such a name is one directory, and never leads out of it. */
  public static boolean isValidName(String name) {
    return flaw(name).isEmpty();
  }

  static void checkName(String name) {
    Optional<String> flaw = flaw(name);
    if (flaw.isPresent()) {
      throw new UsageException(Names.quote(name) + " cannot name a family: " + flaw.get());
    }
  }

  private static Optional<String> flaw(String name) {
    if (name.isEmpty() || ByteString.utf8(name).length() > LONGEST_NAME) {
      return Optional.of("a name has 1 to " + LONGEST_NAME + " bytes");
    }
    if (name.startsWith(".")) {
      return Optional.of("it starts with a dot");
    }
    if (name.chars().anyMatch(c -> Character.isISOControl(c) || ":/\\".indexOf(c) >= 0)) {
      return Optional.of("it has a colon, a slash, a backslash or a control character");
    }
    return name.equals("recovered.edits") ? Optional.of("HBase reserves it") : Optional.empty();
  }

  /** The name as cells hold it. */
  public ByteString bytes() {
    return ByteString.utf8(name);
  }

  /** Another family with the same settings. It has other columns, and so none of the indexes. */
  public Family withName(String name) {
    return new Family(name, options, retention, List.of(), inMemory);
  }

  /** Writes its new files in another way. */
  public Family withOptions(HFileOptions options) {
    return new Family(name, options, retention, indexes, inMemory);
  }

  /** Keeps other versions, or for another time. */
  public Family withRetention(Retention retention) {
    return new Family(name, options, retention, indexes, inMemory);
  }

  /** Whether its blocks have first call on the cache. */
  public Family withInMemory(boolean inMemory) {
    return new Family(name, options, retention, indexes, inMemory);
  }

  /**
   * The index that has a column's values.
   *
   * @hidden
   */
  public Optional<Index> indexOn(Column column) {
    return indexes.stream()
        .filter(index -> index.serves(column) && column.address().family().equals(bytes()))
        .findFirst();
  }

  /**
   * @hidden
   */
  public Family withIndexes(List<Index> indexes) {
    return new Family(name, options, retention, indexes, inMemory);
  }
}
