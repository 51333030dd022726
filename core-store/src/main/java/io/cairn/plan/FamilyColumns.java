package io.cairn.plan;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.scan.MergingScanner;
import io.cairn.scan.Qualifiers;
import io.cairn.schema.BadValueException;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueCodec;
import io.cairn.schema.ValueFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts the cells of one family into the vectors of their columns. Cells arrive in qualifier order,
 * so a row is one walk along the sorted columns, and most steps compare one word.
 */
final class FamilyColumns {
  /** What a map entry takes in a batch besides its bytes. */
  private static final int ENTRY_BYTES = 2 * (Long.BYTES + 1);

  /** A column with no vector is listed only so that its cell counts as taken. */
  private record Target(
      String name, ByteString qualifier, ValueCodec codec, @Nullable ColumnVector vector) {}

  private record MapTarget(String name, ValueCodec keys, ValueCodec values, ColumnVector vector) {}

  private final Schema schema;
  private final boolean hasPresence;
  private final Target[] targets;
  private final MapTarget[] maps;
  private final Misfits misfits;
  private final boolean reportsUnmapped;
  private final boolean seesEveryCell;

  // For each target, and for a sentinel after them: the qualifier's word, and its length if the
  // word is all of it and no other target shares it, else -1.
  private final long[] words;
  private final int[] shortLengths;

  /** The vectors are indexed by schema position, and are null for columns that are not wanted. */
  FamilyColumns(
      Schema schema,
      ByteString family,
      @Nullable ColumnVector[] vectors,
      boolean hasPresence,
      Misfits misfits) {
    List<Target> cells = new ArrayList<>();
    List<MapTarget> wantedMaps = new ArrayList<>();
    boolean hasMap = false;
    for (int i = 0; i < schema.size(); i++) {
      Column column = schema.column(i);
      ColumnVector vector = vectors[i];
      if (column.isKey() || !column.address().family().equals(family)) {
        continue;
      }
      hasMap |= column.isWholeFamily();
      ColumnType type = column.type();
      ValueFormat format = column.address().format();
      if (!column.isWholeFamily()) {
        cells.add(
            new Target(column.name(), column.address().qualifier(), ValueCodec.of(column), vector));
      } else if (vector != null) {
        ValueCodec keys = new ValueCodec(type.keyType(), format);
        ValueCodec values = new ValueCodec(type.valueType(), format);
        wantedMaps.add(new MapTarget(column.name(), keys, values, vector));
      }
    }
    this.misfits = misfits;
    this.reportsUnmapped = misfits.seesUnmapped() && !hasMap;
    this.seesEveryCell = reportsUnmapped || !wantedMaps.isEmpty();
    if (!seesEveryCell) {
      cells.removeIf(target -> target.vector() == null);
    }
    cells.sort(Comparator.comparing(Target::qualifier));

    this.schema = schema;
    this.hasPresence = hasPresence;
    this.targets = cells.toArray(Target[]::new);
    this.maps = wantedMaps.toArray(MapTarget[]::new);
    this.words = new long[targets.length + 1];
    this.shortLengths = new int[targets.length + 1];
    for (int i = 0; i < targets.length; i++) {
      ByteView qualifier = targets[i].qualifier().view();
      words[i] = Qualifiers.word(qualifier);
      boolean repeated =
          i + 1 < targets.length && qualifier.contentEquals(targets[i + 1].qualifier());
      shortLengths[i] = qualifier.length() <= Long.BYTES && !repeated ? qualifier.length() : -1;
    }
    words[targets.length] = Long.MAX_VALUE;
    shortLengths[targets.length] = -1;
  }

  /**
   * Takes the wanted cells up to the end of the scanner's family, and returns their bytes. It stops
   * early at a further cell whose word is above {@code lastWord}.
   */
  long read(MergingScanner scanner, int row, long lastWord) throws IOException {
    long bytes = 0;
    int next = 0;
    do {
      long word = scanner.word();
      while (words[next] < word) {
        next++;
      }
      if (words[next] == word && shortLengths[next] == scanner.cell().qualifier().length()) {
        bytes += decode(targets[next++], scanner, row);
      } else if (words[next] == word || seesEveryCell) {
        next = firstNotBefore(scanner.cell().qualifier(), next);
        bytes += takeSlowly(scanner, next, row);
      }
    } while (scanner.nextInFamily(seesEveryCell ? Qualifiers.LEAST_WORD : words[next])
        && scanner.word() <= lastWord);
    return bytes;
  }

  private int firstNotBefore(ByteView qualifier, int from) {
    int at = from;
    while (at < targets.length && qualifier.compare(targets[at].qualifier()) > 0) {
      at++;
    }
    return at;
  }

  /** For long qualifiers, for cells that several columns share, and for maps. */
  private long takeSlowly(MergingScanner scanner, int first, int row) throws IOException {
    ByteView qualifier = scanner.cell().qualifier();
    long bytes = 0;
    int at = first;
    while (at < targets.length
        && words[at] == scanner.word()
        && qualifier.contentEquals(targets[at].qualifier())) {
      bytes += decode(targets[at++], scanner, row);
    }
    if (at == first && !(hasPresence && Schema.isPresence(scanner.cell()))) {
      for (MapTarget map : maps) {
        bytes += addEntry(map, scanner.resolved(), row);
      }
      if (reportsUnmapped) {
        misfits.unmapped(scanner.cell());
      }
    }
    return bytes;
  }

  private int decode(Target target, MergingScanner scanner, int row) throws IOException {
    ColumnVector vector = target.vector();
    if (vector == null) {
      return 0;
    }
    Cell cell = scanner.resolved();
    try {
      target.codec().decode(cell.value(), vector, row);
    } catch (BadValueException e) {
      vector.setNull(row);
      misfits.badCell(schema.badCell(cell, target.name(), e), cell.value());
    }
    return cell.value().length();
  }

  private int addEntry(MapTarget map, Cell cell, int row) {
    int entry = map.vector().addEntry(row);
    try {
      map.keys().decode(cell.qualifier(), map.vector().keys(), entry);
      map.values().decode(cell.value(), map.vector().values(), entry);
      if (map.vector().keys().isNull(entry)) {
        throw new BadValueException("an empty qualifier is no " + map.vector().keys().type());
      }
    } catch (BadValueException e) {
      map.vector().keys().setNull(entry);
      misfits.badCell(schema.badCell(cell, map.name(), e), cell.value());
    }
    return ENTRY_BYTES + cell.qualifier().length() + cell.value().length();
  }
}
