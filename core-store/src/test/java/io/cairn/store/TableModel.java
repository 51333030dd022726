package io.cairn.store;

import io.cairn.api.Append;
import io.cairn.api.Delete;
import io.cairn.api.Get;
import io.cairn.api.Increment;
import io.cairn.api.KeyValue;
import io.cairn.api.Mutation;
import io.cairn.api.Operation;
import io.cairn.api.Put;
import io.cairn.api.Query;
import io.cairn.api.Scan;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** A table as a sorted map, in which a delete removes cells at once. */
final class TableModel {
  private static final Comparator<KeyValue> ORDER =
      Comparator.comparing(KeyValue::family)
          .thenComparing(KeyValue::qualifier)
          .thenComparing(KeyValue::timestamp, Comparator.reverseOrder());

  private final Map<String, Integer> versions;
  private final TreeMap<ByteString, TreeSet<KeyValue>> rows = new TreeMap<>();

  TableModel(Map<String, Integer> versionsByFamily) {
    this.versions = versionsByFamily;
  }

  /** Returns what the table should. */
  List<KeyValue> apply(Operation operation, long now) {
    if (operation instanceof Get get) {
      return read(get.row(), get);
    }
    Mutation mutation = (Mutation) operation;
    TreeSet<KeyValue> row = rows.computeIfAbsent(mutation.row(), key -> new TreeSet<>(ORDER));
    if (mutation instanceof Delete delete && delete.cells().isEmpty()) {
      row.removeIf(cell -> cell.timestamp() <= delete.upTo());
    }
    TreeSet<KeyValue> results = new TreeSet<>(ORDER);
    for (KeyValue given : mutation.cells()) {
      KeyValue newest = row.stream().filter(it -> sameColumn(it, given)).findFirst().orElse(null);
      if (mutation instanceof Delete) {
        row.removeIf(cell -> deletes(given, cell, newest));
        continue;
      }
      ByteString value = given.value();
      if (newest != null && mutation instanceof Append) {
        value = newest.value().concat(value);
      } else if (newest != null && mutation instanceof Increment) {
        long sum = newest.counterIn(mutation.row()) + given.counterIn(mutation.row());
        value = new ByteBuilder().putLong(sum).copy();
      }
      long time = Math.min(now, given.timestamp());
      KeyValue cell = new KeyValue(given.family(), given.qualifier(), time, given.type(), value);
      for (Set<KeyValue> set : List.of(row, results)) {
        set.remove(cell);
        set.add(cell);
      }
    }
    return mutation instanceof Put ? List.of() : List.copyOf(results);
  }

  private static boolean sameColumn(KeyValue a, KeyValue b) {
    return a.family().equals(b.family()) && a.qualifier().equals(b.qualifier());
  }

  private static boolean deletes(KeyValue marker, KeyValue cell, KeyValue newest) {
    boolean inFamily = marker.family().equals(cell.family());
    return switch (marker.type()) {
      case DELETE_FAMILY -> inFamily && cell.timestamp() <= marker.timestamp();
      case DELETE_FAMILY_VERSION -> inFamily && cell.timestamp() == marker.timestamp();
      case DELETE_COLUMN -> sameColumn(marker, cell) && cell.timestamp() <= marker.timestamp();
      default ->
          marker.timestamp() == KeyValue.NOW
              ? cell.equals(newest)
              : sameColumn(marker, cell) && cell.timestamp() == marker.timestamp();
    };
  }

  List<KeyValue> read(ByteString key, Query<?> query) {
    List<KeyValue> found = new ArrayList<>();
    for (KeyValue cell : rows.getOrDefault(key, new TreeSet<>(ORDER))) {
      Set<ByteString> asked =
          query.columns().isEmpty() ? Set.of() : query.columns().get(cell.family());
      if (asked != null
          && (asked.isEmpty() || asked.contains(cell.qualifier()))
          && cell.timestamp() >= query.times().min()
          && cell.timestamp() <= query.times().max()
          && found.stream().filter(it -> sameColumn(it, cell)).count()
              < Math.min(query.versions(), versions.get(cell.family()))) {
        found.add(cell);
      }
    }
    return found;
  }

  List<Map.Entry<ByteString, List<KeyValue>>> scan(Scan scan, Predicate<ByteString> inRange) {
    return (scan.isReversed() ? rows.descendingKeySet() : rows.navigableKeySet())
        .stream()
            .filter(inRange)
            .map(key -> Map.entry(key, read(key, scan)))
            .filter(row -> !row.getValue().isEmpty())
            .limit(scan.limit())
            .toList();
  }
}
