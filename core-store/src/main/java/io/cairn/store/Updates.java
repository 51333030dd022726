package io.cairn.store;

import io.cairn.api.Append;
import io.cairn.api.Delete;
import io.cairn.api.Get;
import io.cairn.api.KeyValue;
import io.cairn.api.Mutation;
import io.cairn.api.Put;
import io.cairn.api.Row;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Bytes;
import io.cairn.cell.Cell;
import io.cairn.cell.FlatCursor;
import io.cairn.scan.Tags;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;

/** The mutations whose cells depend on what their row holds. */
final class Updates {
  private Updates() {}

  static Get columnsOf(Mutation mutation) {
    Get get = new Get(mutation.row());
    mutation.cells().forEach(cell -> get.column(cell.family(), cell.qualifier().array()));
    return get;
  }

  private static List<Object> columnOf(KeyValue cell) {
    return List.of(cell.family(), cell.qualifier());
  }

  /**
   * The puts that an increment or an append comes to, one for each TTL. A cell keeps a timestamp
   * that is later than {@code stamp}, or else the old value would hide the new.
   */
  static List<Put> result(Mutation mutation, Row current, long stamp) {
    Map<List<Object>, KeyValue> old = new HashMap<>();
    current.cells().forEach(cell -> old.put(columnOf(cell), cell));
    Map<List<Object>, KeyValue> updated = new LinkedHashMap<>();
    for (KeyValue given : mutation.cells()) {
      KeyValue before = updated.getOrDefault(columnOf(given), old.get(columnOf(given)));
      ByteString value = given.value();
      long timestamp = KeyValue.NOW;
      if (before != null) {
        value =
            mutation instanceof Append
                ? before.value().concat(value)
                : sum(mutation, before, value);
        timestamp = before.timestamp() > stamp ? before.timestamp() : timestamp;
      }
      updated.put(
          columnOf(given),
          new KeyValue(given.family(), given.qualifier(), timestamp, given.type(), value));
    }
    Map<List<Object>, Duration> ttls = ttlsIn(current);
    Map<Optional<Duration>, Put> puts = new LinkedHashMap<>();
    for (KeyValue cell : updated.values()) {
      Optional<Duration> ttl =
          mutation.ttl().or(() -> Optional.ofNullable(ttls.get(columnOf(cell))));
      Put put = puts.computeIfAbsent(ttl, it -> new Put(mutation.row()));
      ttl.ifPresent(put::ttl);
      mutation.durability().ifPresent(put::durability);
      put.add(cell.family(), cell.qualifier().array(), cell.timestamp(), cell.value().array());
    }
    return List.copyOf(puts.values());
  }

  private static Map<List<Object>, Duration> ttlsIn(Row row) {
    Map<List<Object>, Duration> ttls = new HashMap<>();
    for (FlatCursor cells = row.cursor(); cells.next(); ) {
      Cell cell = cells.cell();
      Tags.ttlIn(cell.tags())
          .ifPresent(
              ttl -> ttls.put(List.of(cell.family().toUtf8(), cell.qualifier().copy()), ttl));
    }
    return ttls;
  }

  private static ByteString sum(Mutation increment, KeyValue counter, ByteString amount) {
    long total = counter.counterIn(increment.row()) + Bytes.getLong(amount.array(), 0);
    return new ByteBuilder(Long.BYTES).putLong(total).copy();
  }

  static boolean needsVersions(Delete delete) {
    return delete.cells().stream().anyMatch(Updates::isOfNewestVersion);
  }

  private static boolean isOfNewestVersion(KeyValue marker) {
    return marker.type() == KeyValue.Type.DELETE_VERSION && marker.timestamp() == KeyValue.NOW;
  }

  /** The markers, with the timestamps of the newest versions. One that finds none is left out. */
  static List<KeyValue> withVersions(List<KeyValue> markers, Row current) {
    Map<List<Object>, Queue<KeyValue>> versions = new HashMap<>();
    for (KeyValue cell : current.cells()) {
      versions.computeIfAbsent(columnOf(cell), it -> new ArrayDeque<>()).add(cell);
    }
    List<KeyValue> settled = new ArrayList<>();
    for (KeyValue marker : markers) {
      KeyValue target =
          isOfNewestVersion(marker)
              ? versions.getOrDefault(columnOf(marker), new ArrayDeque<>()).poll()
              : marker;
      if (target != null) {
        settled.add(
            new KeyValue(
                marker.family(),
                marker.qualifier(),
                target.timestamp(),
                marker.type(),
                marker.value()));
      }
    }
    return settled;
  }
}
