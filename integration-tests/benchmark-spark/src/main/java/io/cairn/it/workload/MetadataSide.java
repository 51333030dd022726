package io.cairn.it.workload;

import io.cairn.Cairn;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.cli.demo.CallRecords;
import io.cairn.hfile.HFileSummary;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.schema.Schema;
import io.cairn.table.Commit;
import io.cairn.table.NewFile;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/**
 * Plans, commits and opens tables whose versions name files that do not exist, for none of these
 * reads one. The arguments are {@code RUNS OUT prepare}, or {@code RUNS OUT measure PREPARED}.
 */
public final class MetadataSide {
  private static final Configuration CONF = new Configuration();
  private static final Schema CALLS = Schema.parse(CallRecords.DDL, CallRecords.KEY);
  private static final TableDescriptor TABLE = TableDescriptor.of(CALLS);

  private static final int FILES_PER_REGION = 10;
  private static final int FEW_REGIONS = 10;
  private static final int MANY_REGIONS = 10_000;

  /** Both are four commits after a checkpoint. */
  private static final int FEW_COMMITS = 100;

  private static final int MANY_COMMITS = 100_004;

  private static final int PLANS = 20_000;
  private static final int OPENINGS = 1000;

  /** Two of the large table's checkpoints fall among them. */
  private static final int COMMITS = 1024;

  /** A small table takes only so many, so that it stays small. */
  private static final int COMMITS_PER_SMALL_TABLE = 32;

  private static final Random RANDOM = new Random(1);

  private MetadataSide() {}

  public static void main(String[] arguments) throws Exception {
    String out = arguments[1];
    if (arguments[2].equals("prepare")) {
      table(out + "/young", FEW_REGIONS, FEW_COMMITS);
      table(out + "/old", FEW_REGIONS, MANY_COMMITS);
      table(out + "/large", MANY_REGIONS, FILES_PER_REGION);
      return;
    }
    Timing timing = new Timing(1, Integer.parseInt(arguments[0]));
    // So that the table that is timed first does not pay for loading and compiling the code.
    open(arguments[3] + "/young", 3 * OPENINGS);
    Timing.ONCE.measure("open large first", run -> () -> open(arguments[3] + "/large", 1));
    timing.measure("open young", run -> () -> open(arguments[3] + "/young", OPENINGS));
    timing.measure("open old", run -> () -> open(arguments[3] + "/old", OPENINGS));

    TableLog small = table(out + "/small", FEW_REGIONS, FILES_PER_REGION);
    TableLog large = table(out + "/large", MANY_REGIONS, FILES_PER_REGION);
    timing.measure("plan small", run -> () -> plan(small, FEW_REGIONS));
    timing.measure("plan large", run -> () -> plan(large, MANY_REGIONS));
    timing.measure(
        "commit small",
        run -> {
          List<TableLog> tables = new ArrayList<>();
          for (int i = 0; i < COMMITS / COMMITS_PER_SMALL_TABLE; i++) {
            tables.add(table(out + "/small" + run + "-" + i, FEW_REGIONS, FILES_PER_REGION));
          }
          return () -> commit(tables, FEW_REGIONS);
        });
    timing.measure("commit large", run -> () -> commit(List.of(large), MANY_REGIONS));
  }

  /** The commits after those that add the files change nothing. */
  private static TableLog table(String path, int regions, int commits) throws IOException {
    TableLog log = Cairn.table(path, CONF);
    SplitPoints splits =
        SplitPoints.of(IntStream.range(1, regions).mapToObj(i -> key(i, 0)).toList());
    for (int number = 0; number < commits; number++) {
      Commit commit = number == 0 ? Commit.create(TABLE).regions(splits) : Commit.append(TABLE);
      if (number < FILES_PER_REGION) {
        commit.add(IntStream.range(0, regions).mapToObj(MetadataSide::file).toList());
      }
      log.commit(commit.anchored());
    }
    return log;
  }

  private static ByteString key(int region, int row) {
    return ByteString.utf8("13%05d%04d_1704067200000".formatted(region, row));
  }

  private static NewFile file(int region) {
    HFileSummary summary =
        new HFileSummary(
            1 << 30,
            RANDOM.nextLong(),
            8 << 20,
            1 << 20,
            key(region, 0),
            key(region, 9999),
            1,
            1,
            false,
            false,
            false);
    return new NewFile("d", UUID.randomUUID().toString().replace("-", ""), summary, List.of());
  }

  private static String open(String path, int times) throws IOException {
    int files = 0;
    for (int i = 0; i < times; i++) {
      files = Cairn.source(path, CONF).files().size();
    }
    return files + " files";
  }

  private static String plan(TableLog log, int regions) throws IOException {
    long files = 0;
    for (int i = 0; i < PLANS; i++) {
      KeyRanges row = KeyRanges.of(KeyRange.row(key(RANDOM.nextInt(regions), i % 10_000)));
      ScanPlan plan =
          ScanPlan.of(Source.latest(log, CONF), ScanSpec.all().withKeys(row), Projection.of(CALLS));
      files += plan.splits(CONF, 2).get(0).files().size();
    }
    return files + " files";
  }

  private static String commit(List<TableLog> tables, int regions) throws IOException {
    for (int i = 0; i < COMMITS; i++) {
      Commit commit = Commit.append(TABLE).add(List.of(file(RANDOM.nextInt(regions))));
      tables.get(i % tables.size()).commit(commit.anchored());
    }
    return "done";
  }
}
