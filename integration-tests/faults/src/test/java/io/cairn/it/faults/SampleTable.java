package io.cairn.it.faults;

import io.cairn.Cairn;
import io.cairn.TypedTable;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.mirror.MirrorRefresh;
import io.cairn.plan.Workers;
import io.cairn.schema.Column;
import io.cairn.schema.Ddl;
import io.cairn.schema.Schema;
import io.cairn.table.TableDescriptor;
import io.cairn.upkeep.Indexing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A small table with all that a table can have: regions, two families, overlapping files, delete
 * markers, an index, a mirror, and the log of a writer that was killed.
 */
final class SampleTable {
  static final String DDL = "id string, n int, note string";

  private SampleTable() {}

  static Map<String, Object> row(String id, int n) {
    return Map.of("id", id, "n", n, "note", "note " + n);
  }

  static TableDescriptor descriptor() {
    List<Column> columns = new ArrayList<>(Ddl.parse(DDL));
    Column note = columns.get(2);
    columns.set(2, Column.of(note.name(), note.type(), ByteString.utf8("e")));
    return TableDescriptor.of(Schema.of(columns, "id"));
  }

  static SplitPoints splits(String... keys) {
    return SplitPoints.of(Stream.of(keys).map(ByteString::utf8).toList());
  }

  static Disk make(long seed) throws IOException {
    Random random = new Random(seed);
    try (Site site = new Site(new Disk())) {
      Cairn.create(site.table(), Site.CONF, descriptor(), splits(seed % 3 == 0 ? "" : "m"));
      Indexing.of(site.log(), Site.CONF).add(List.of("n"));
      site.writer().typed().put(row(Rival.DELETED, 0));
      for (int flush = 0; flush < 2; flush++) {
        write(site.writer().typed(), random);
        site.writer().flush();
        if (flush == 0) {
          MirrorRefresh.run(site.log(), KeyRanges.ALL, Workers.THREADS, Site.CONF);
        }
      }
      write(site.writer().typed(), random);
      return site.mount().disk().afterKill();
    }
  }

  private static void write(TypedTable table, Random random) throws IOException {
    table.put(Stream.generate(() -> row(key(random), random.nextInt(100))).limit(8).toList());
    table.delete(key(random));
  }

  private static String key(Random random) {
    return Character.toString('a' + random.nextInt(26));
  }
}
