package io.cairn.load;

import io.cairn.cell.CellCursor;
import io.cairn.cell.SplitPoints;
import io.cairn.error.UsageException;
import io.cairn.hfile.CellExtra;
import io.cairn.load.Destination.Delivery;
import io.cairn.load.Destination.Staged;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.write.KeySample;
import io.cairn.write.RegionWriter;
import io.cairn.write.RowBinner;
import io.cairn.write.RowCopy;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Copies the cells of an HBase snapshot or a folder of HFiles into a table, with every version that
 * a scan would return, and its timestamp. They are sorted already, so nothing is shuffled.
 */
public final class SourceCopy {
  private static final long LEAST_SPLIT_BYTES = 16 << 20;
  private static final long MOST_SPLIT_BYTES = 1 << 30;
  private static final long SAMPLE_SPLITS_IN_REGION = 16;

  private SourceCopy() {}

  public static LoadSummary run(
      Source source, TableDestination table, Engine engine, Configuration conf) throws IOException {
    if (source.schema() != null) {
      throw new UsageException(
          source.description() + " has typed rows; export it to Parquet, and import that");
    }
    TableDescriptor descriptor = table.describe(null, source.families());
    ScanPlan scan = ScanPlan.of(source, ScanSpec.all().withVersions(ScanSpec.ALL_VERSIONS));
    SplitPoints regions =
        table.splits.isGiven() || table.exists()
            ? table.regions(null, sample(scan, table.splits.regions(), conf))
            : source.regions();
    long splitBytes =
        Math.max(
            LEAST_SPLIT_BYTES,
            Math.min(MOST_SPLIT_BYTES, scan.bytes() / engine.slots((double) scan.bytes())));
    List<ScanSplit> splits = scan.splitsOfSize(conf, splitBytes);

    List<Stretch> stretches = splits.stream().<Stretch>map(SplitStretch::new).toList();
    return copy(source.root(), stretches, descriptor, regions, table, engine);
  }

  /** Sorted cells, which share no row with those of the other stretches of a copy. */
  interface Stretch extends Serializable {
    long bytes();

    CellCursor open(Configuration conf) throws IOException;
  }

  private record SplitStretch(ScanSplit split) implements Stretch {
    @Override
    public long bytes() {
      return split.bytes();
    }

    @Override
    public CellCursor open(Configuration conf) {
      return split.openCells(conf);
    }
  }

  /**
   * Has a task write each stretch, and commits their files. The stretches lie under {@code root}.
   */
  static LoadSummary copy(
      Path root,
      List<Stretch> stretches,
      TableDescriptor descriptor,
      SplitPoints regions,
      TableDestination table,
      Engine engine)
      throws IOException {
    Scratch scratch = table.begin();
    engine.run(new CopyWork(root, stretches, descriptor.families(), regions), scratch);
    List<Staged> files = new ArrayList<>();
    long rows = 0;
    for (int stretch = 0; stretch < stretches.size(); stretch++) {
      WriteReport report = WriteReport.read(stretch, scratch);
      files.addAll(report.staged(scratch, family -> List.of()));
      rows += report.rows();
    }
    long version =
        table
            .publish(new Delivery(descriptor, regions, files, OptionalLong.empty(), null))
            .version();
    return new LoadSummary(
        rows, rows, 0, 0, regions, files.stream().map(Staged::file).toList(), version, null);
  }

  /** The starts of many small splits stand in for sampled keys. */
  private static KeySample sample(ScanPlan scan, int regions, Configuration conf)
      throws IOException {
    long splitBytes = scan.bytes() / (SAMPLE_SPLITS_IN_REGION * Math.max(1, regions)) + 1;
    return new KeySample(
        scan.splitsOfSize(conf, splitBytes).stream()
            .map(split -> new KeySample.Entry(split.keys().span().start(), (double) split.bytes()))
            .toList(),
        1);
  }

  private record CopyWork(
      Path root, List<Stretch> stretches, List<Family> families, SplitPoints regions)
      implements MapOnlyWork {
    @Override
    public List<Path> inputs() {
      return List.of(root);
    }

    @Override
    public List<Share> shares() {
      return stretches.stream().map(stretch -> new Share(stretch.bytes(), List.of())).toList();
    }

    @Override
    public void read(int share, RowBinner.Sink bins, Task task) throws IOException {
      String directory = WriteReport.newDirectory();
      try (CellCursor cells = stretches.get(share).open(task.conf());
          RegionWriter out =
              new RegionWriter(
                  task.scratch().fs(),
                  task.scratch().path(directory),
                  families,
                  regions,
                  Set.of(CellExtra.TAGS),
                  RegionWriter.DEFAULT_FILE_BYTES)) {
        long rows = new RowCopy(out, () -> task.progress(0)).copy(cells);
        new WriteReport(directory, out.finish(), rows, 0, null).post(share, task);
      }
    }
  }
}
