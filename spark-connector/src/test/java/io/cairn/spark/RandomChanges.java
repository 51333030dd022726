package io.cairn.spark;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Delete;
import io.cairn.api.Put;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileIds;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.HFileWriter;
import io.cairn.mirror.MirrorRefresh;
import io.cairn.plan.Workers;
import io.cairn.scan.Retention;
import io.cairn.schema.CellAddress;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Schema;
import io.cairn.spark.engine.HadoopSettings;
import io.cairn.store.StoreOptions;
import io.cairn.table.Commit;
import io.cairn.table.Family;
import io.cairn.table.MirrorPart;
import io.cairn.table.NewFile;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.upkeep.Occasion;
import io.cairn.upkeep.Upkeep;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Does to a table of strings, at random, all that can come between a mirror and its HFiles. */
final class RandomChanges implements Closeable {
  private static final List<String> FAMILIES = List.of("d", "e");

  /** The last of them is no column until one is added. */
  private static final List<String> QUALIFIERS = List.of("a_long_name_1", "a_long_name_2", "x");

  final Configuration conf = new Configuration();
  final HadoopSettings settings = HadoopSettings.of(conf);
  final String path;
  final TableLog log;
  private final Random random;
  private final int keys;

  /** Whether cells expire, which often leaves the mirror stale. */
  private final boolean expires;

  private final InstantSource clock = () -> Instant.ofEpochMilli(now());
  private final AtomicLong time = new AtomicLong(1_700_000_000_000L);
  private Table store;
  private int values;

  RandomChanges(String path, Random random) throws IOException {
    this.path = path;
    this.random = random;
    this.keys = 10 + random.nextInt(random.nextBoolean() ? 20 : 120);
    this.expires = random.nextInt(3) == 0;
    TableLog plain = Cairn.table(path, conf);
    this.log = new TableLog(plain.fs(), plain.layout().root(), clock);
    List<Column> columns = new ArrayList<>(List.of(Column.of("k", ColumnType.STRING)));
    FAMILIES.forEach(family -> Stream.of(0, 1).forEach(at -> columns.add(column(family, at))));
    TableDescriptor descriptor =
        new TableDescriptor(
            Schema.of(columns, "k"),
            FAMILIES.stream().map(this::family).toList(),
            List.of(),
            Map.of(
                "auto-compact",
                "false",
                "mirror",
                oneOf(List.of("auto", "true", "false", "false", "false"))));
    log.commit(Commit.create(descriptor).regions(SplitPoints.of(List.of(key(), key()))));
    load(keys);
    MirrorRefresh.run(log, KeyRanges.ALL, Workers.THREADS, conf);
  }

  long now() {
    return time.get();
  }

  private static Column column(String family, int qualifier) {
    Column named = Column.of(QUALIFIERS.get(qualifier), ColumnType.STRING, ByteString.utf8(family));
    return new Column(family + qualifier, named.type(), named.cell());
  }

  private Family family(String name) {
    int versions = 1 + random.nextInt(2);
    int ttl = expires && random.nextInt(3) == 0 ? 5 + random.nextInt(20) : Retention.FOREVER;
    return new Family(
        name,
        HFileOptions.DEFAULT.withBlockSize(256),
        new Retention(versions, random.nextInt(2), ttl, Retention.KeepDeleted.FALSE));
  }

  /** Keys of several lengths, some of which begin with others. */
  ByteString key() {
    int number = random.nextInt(keys);
    return ByteString.utf8(number + (number % 7 == 0 ? "-".repeat(200) + number % 2 : ""));
  }

  KeyRanges ranges() {
    return new KeyRanges(
        IntStream.range(0, 1 + random.nextInt(4))
            .mapToObj(i -> random.nextBoolean() ? KeyRange.row(key()) : new KeyRange(key(), key()))
            .toList());
  }

  /** Takes a step, and says which. */
  String step() throws IOException {
    time.addAndGet(1 + random.nextInt(1500));
    int choice = random.nextInt(24);
    if (choice < 8) {
      return mutate();
    }
    if (choice < 11) {
      return load(1 + random.nextInt(8));
    }
    if (choice < 15) {
      KeyRanges some = choice == 11 ? ranges() : KeyRanges.ALL;
      MirrorRefresh.run(log, some, Workers.THREADS, conf);
      return "mirror " + some;
    }
    if (choice < 18) {
      close();
      return "flush";
    }
    return choice < 22 ? upkeep(choice) : choice == 22 ? restore() : alter();
  }

  private String mutate() throws IOException {
    if (store == null) {
      store = Cairn.open(path, conf, StoreOptions.DEFAULT.withClock(clock));
    }
    store.refresh();
    List<Column> columns =
        store.descriptor().schema().columns().stream().filter(one -> !one.isKey()).toList();
    for (int count = 1 + random.nextInt(6); count > 0; count--) {
      byte[] row = key().array();
      CellAddress cell = oneOf(columns).address();
      String family = cell.family().toUtf8();
      byte[] qualifier = cell.qualifier().array();
      byte[] value = value().array();
      long given = usersTimestamp();
      Duration ttl = Duration.ofSeconds(expires ? 1 + random.nextInt(10) : 1_000_000);
      Delete delete = new Delete(row);
      store.mutate(
          List.of(
              switch (random.nextInt(10)) {
                case 0, 7 -> new Put(row).add(family, qualifier, given, value);
                case 1 -> new Put(row).add(family, qualifier, value).ttl(ttl);
                case 2 -> delete;
                case 3 -> delete.family(family);
                case 4 -> delete.column(family, qualifier, given);
                case 5 -> delete.newestVersion(family, qualifier);
                case 6 -> delete.familyVersion(family, log.latest().lastStamp());
                default -> new Put(row).add(family, qualifier, value);
              }));
    }
    return "mutate";
  }

  /** Mostly at or just around the newest cell of a part, where the mirror must take most care. */
  private long usersTimestamp() throws IOException {
    List<MirrorPart> parts = log.latest().mirror().parts();
    return parts.isEmpty() || random.nextInt(4) == 0
        ? now() - random.nextInt(8000)
        : oneOf(parts).newestTimestamp() + 1 - random.nextInt(3);
  }

  /** A bulk write, which clears the columns that it names but has no value for. */
  private String load(int rows) throws IOException {
    close();
    TreeSet<ByteString> chosen = new TreeSet<>();
    IntStream.range(0, rows).forEach(i -> chosen.add(key()));
    boolean given = random.nextInt(4) == 0;
    long stamp =
        given
            ? usersTimestamp()
            : log.latest().nextStamp(log.clock().millis()) - random.nextInt(2) * 9000L;
    List<NewFile> files = new ArrayList<>();
    for (String family : FAMILIES.subList(0, 1 + random.nextInt(2))) {
      files.add(write(family, chosen, stamp));
    }
    Commit commit = Commit.append(log.latest().descriptor()).add(files).anchored();
    log.commit(given ? commit : commit.stampedAt(stamp));
    return "load " + rows;
  }

  private NewFile write(String family, Set<ByteString> rows, long stamp) throws IOException {
    List<ByteString> named =
        QUALIFIERS.stream().filter(one -> random.nextInt(4) > 0).map(ByteString::utf8).toList();
    String name = FileIds.next();
    HFileOptions options = log.latest().descriptor().family(family).options();
    try (HFileWriter writer =
        new HFileWriter(
            DurableFiles.create(log.fs(), log.layout().dataFile(family, name)), options)) {
      Cell cell = new Cell();
      cell.family().set(ByteString.utf8(family).view());
      cell.setTimestamp(stamp);
      for (ByteString row : rows) {
        cell.row().set(row.view());
        List<ByteString> filled = named.stream().filter(one -> random.nextInt(3) > 0).toList();
        for (ByteString qualifier : filled.isEmpty() ? List.of(Schema.PRESENCE) : filled) {
          cell.qualifier().set(qualifier.view());
          cell.value().set((filled.isEmpty() ? ByteString.EMPTY : value()).view());
          writer.append(cell, true);
        }
      }
      return new NewFile(family, name, writer.finish(), named);
    }
  }

  private String upkeep(int choice) throws IOException {
    Upkeep upkeep = Upkeep.of(log, conf);
    KeyRanges some = random.nextBoolean() ? ranges() : KeyRanges.ALL;
    switch (choice) {
      case 18 -> upkeep.runDue(some, Occasion.MAJOR);
      case 19, 20 ->
          upkeep
              .with(Map.of("compaction-max-files", "2", "compaction-min-files", "2"))
              .runDue(some, Occasion.MINOR);
      default -> {
        upkeep.merge(new KeyRange(key(), key()));
        upkeep.split(SplitPoints.of(List.of(key())));
      }
    }
    return "upkeep " + choice + " " + some;
  }

  private String restore() throws IOException {
    close();
    TableVersion earlier = someVersion();
    log.commit(Commit.restore(earlier));
    return "restore " + earlier.number();
  }

  TableVersion someVersion() throws IOException {
    long newest = log.latest().number();
    return log.version(Math.max(1, newest - random.nextInt(8)));
  }

  private String alter() throws IOException {
    close();
    TableVersion version = log.latest();
    TableDescriptor old = version.descriptor();
    List<Column> columns = new ArrayList<>(old.schema().columns());
    Column column = column(oneOf(FAMILIES), random.nextInt(QUALIFIERS.size()));
    if (!columns.contains(column)) {
      columns.add(random.nextInt(columns.size()), column);
    } else if (columns.size() > 2) {
      columns.remove(column);
    }
    List<Family> families =
        random.nextBoolean() ? old.families() : FAMILIES.stream().map(this::family).toList();
    TableDescriptor altered =
        new TableDescriptor(Schema.of(columns, "k"), families, List.of(), old.properties());
    log.commit(Commit.alter(version, altered));
    return "alter " + column.name();
  }

  private ByteString value() {
    return ByteString.utf8("v" + values++);
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Ends the embedded writer, which flushes. */
  @Override
  public void close() throws IOException {
    if (store != null) {
      store.close();
      store = null;
    }
  }
}
