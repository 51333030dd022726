package io.cairn.cli.describe;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.plan.ScanSplit;
import io.cairn.schema.ColumnType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;

/** A mapping for a source that has no schema, guessed from the first rows of some of its splits. */
final class MappingProposal {
  private static final int SAMPLED_SPLITS = 16;
  private static final int SAMPLED_CELLS = 100_000;
  private static final int SAMPLED_BYTES = 64 << 20;

  /** A family with more qualifiers than this keeps data in them, and becomes a map. */
  private static final int MOST_COLUMNS = 200;

  private final TypeEvidence keys = new TypeEvidence();
  private final SortedMap<ByteString, FamilySample> families = new TreeMap<>();
  private long rows;

  private static final class FamilySample {
    final SortedMap<ByteString, TypeEvidence> columns = new TreeMap<>();
    final TypeEvidence qualifiers = new TypeEvidence();
    final TypeEvidence values = new TypeEvidence();

    void add(Cell cell) {
      qualifiers.add(cell.qualifier());
      values.add(cell.value());
      if (!isMap()) {
        columns.computeIfAbsent(cell.qualifier().copy(), q -> new TypeEvidence()).add(cell.value());
      }
    }

    boolean isMap() {
      return columns.size() > MOST_COLUMNS;
    }
  }

  static MappingProposal sample(List<ScanSplit> splits, Configuration conf) throws IOException {
    MappingProposal proposal = new MappingProposal();
    int count = Math.min(SAMPLED_SPLITS, splits.size());
    for (int i = 0; i < count; i++) {
      try (CellCursor cells = splits.get(i * splits.size() / count).openCells(conf)) {
        proposal.add(cells, SAMPLED_CELLS / count, SAMPLED_BYTES / count);
      }
    }
    return proposal;
  }

  private void add(CellCursor cells, int mostCells, long mostBytes) throws IOException {
    long bytes = 0;
    for (int seen = 0; seen < mostCells && bytes < mostBytes && cells.next(); seen++) {
      Cell cell = cells.cell();
      if (cells.startsRow()) {
        rows++;
        keys.add(cell.row());
      }
      families.computeIfAbsent(cell.family().copy(), name -> new FamilySample()).add(cell);
      bytes += cell.value().length();
    }
  }

  long rows() {
    return rows;
  }

  /** One {@code NAME TYPE TARGET} for each column, in plain ASCII with no quotes. */
  List<String> columns() {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> columns = new ArrayList<>();
    columns.add(column(unused("key", taken), keys.guessName(), ":key", false));
    for (Map.Entry<ByteString, FamilySample> entry : families.entrySet()) {
      String family = escape(entry.getKey()) + ":";
      FamilySample sample = entry.getValue();
      if (sample.isMap()) {
        TypeEvidence.Guess value = sample.values.guessValue();
        ColumnType map = ColumnType.map(sample.qualifiers.guessName(), value.type());
        columns.add(column(unused(identifier(entry.getKey()), taken), map, family, value.asText()));
        continue;
      }
      sample.columns.forEach(
          (qualifier, evidence) -> {
            String name = identifier(qualifier);
            boolean prefixed = name.isEmpty() || taken.contains(name);
            name = unused(prefixed ? identifier(entry.getKey()) + "_" + name : name, taken);
            TypeEvidence.Guess value = evidence.guessValue();
            columns.add(column(name, value.type(), family + escape(qualifier), value.asText()));
          });
    }
    return columns;
  }

  private static String column(String name, ColumnType type, String target, boolean asText) {
    return name
        + " "
        + type.toString().toUpperCase(Locale.ROOT)
        + " "
        + target
        + (asText ? "#s" : "");
  }

  private static String identifier(ByteString name) {
    return name.toString().replace("\\", "").replaceAll("\\W", "_");
  }

  private static String unused(String name, Set<String> taken) {
    String candidate = name;
    for (int suffix = 2; !taken.add(candidate); suffix++) {
      candidate = name + "_" + suffix;
    }
    return candidate;
  }

  /** Writes as {@code \xNN} all that a mapping or a shell might take for punctuation. */
  private static String escape(ByteString name) {
    StringBuilder text = new StringBuilder();
    for (byte b : name.array()) {
      if (b > 0 && (Character.isLetterOrDigit(b) || "_-.".indexOf(b) >= 0)) {
        text.append((char) b);
      } else {
        HexFormat.of().withUpperCase().toHexDigits(text.append("\\x"), b);
      }
    }
    return text.toString();
  }
}
