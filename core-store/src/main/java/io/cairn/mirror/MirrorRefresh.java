package io.cairn.mirror;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.plan.Workers;
import io.cairn.schema.Schema;
import io.cairn.table.Commit;
import io.cairn.table.Family;
import io.cairn.table.Mirror;
import io.cairn.table.MirrorPart;
import io.cairn.table.Staging;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Brings a table's mirror up to date, by copying only the key ranges that need it. Writers need not
 * wait: what they commit meanwhile, or have not yet flushed, is a change to the new parts.
 *
 * <pre>{@code
 * MirrorRefresh.run(Cairn.table("/data/calls", conf), KeyRanges.ALL, Workers.THREADS, conf);
 * }</pre>
 */
public final class MirrorRefresh {
  // Sizes here are those of the HFiles that a part is made from.
  private static final long SMALLEST_PART = 4L << 20;
  private static final long LARGEST_PART = 64L << 20;

  /** Small regions share a part only in a table that would otherwise have more than this many. */
  private static final int FEW_PARTS = 32;

  /**
   * What was done.
   *
   * @param version the table's newest version afterwards
   * @param written the parts that were put in
   * @param overtaken how many more were made in vain, because their files were rewritten meanwhile
   */
  public record Summary(
      TableVersion version, List<MirrorPart> written, int removed, int overtaken) {
    /** The parts that were left as they were. */
    public int kept() {
      return version.mirror().parts().size() - written.size();
    }

    public long writtenRows() {
      return written.stream().mapToLong(MirrorPart::rows).sum();
    }

    /** The size of the Parquet files that were written. */
    public long writtenBytes() {
      return written.stream().mapToLong(MirrorPart::length).sum();
    }
  }

  private final TableLog log;
  private final TableVersion read;
  private final Source table;
  private final Configuration conf;

  private MirrorRefresh(TableLog log, TableVersion read, Configuration conf) {
    this.log = log;
    this.read = read;
    this.table = Source.of(log.layout(), read);
    this.conf = conf;
  }

  /** Refreshes the parts that hold any of some keys. It commits nothing if all are fresh. */
  public static Summary run(TableLog log, KeyRanges keys, Workers workers, Configuration conf)
      throws IOException {
    TableVersion version = log.latest();
    if (version.descriptor().schema() == null) {
      throw new UsageException(
          "table %s has no typed columns to mirror: import it with a mapping into one that has"
              .formatted(log.layout()));
    }
    return new MirrorRefresh(log, version, conf).run(keys, workers);
  }

  /** Takes the mirror out of the table. Earlier versions keep theirs until a vacuum. */
  public static Summary drop(TableLog log) throws IOException {
    TableVersion version = log.latest();
    List<MirrorPart> parts = version.mirror().parts();
    if (!parts.isEmpty()) {
      version = log.commit(Commit.mirror(version, parts, List.of()).named("drop-mirror"));
    }
    return new Summary(version, List.of(), parts.size(), 0);
  }

  private Summary run(KeyRanges keys, Workers workers) throws IOException {
    long now = log.clock().millis();
    Staleness work = Staleness.of(table, keys, now, conf);
    Staging staging = new Staging(log, read);
    List<PartJob> jobs = jobs(work, staging.folder(), workers, now);
    if (jobs.isEmpty() && work.stale().isEmpty()) {
      return new Summary(read, List.of(), 0, 0);
    }
    try (staging) {
      staging.begin();
      List<MirrorPart> made = workers.run(jobs, staging.scratch(), conf);
      for (Path file : new Mirror(made).files(log.layout())) {
        staging.move(FileSystems.child(staging.folder(), file.getName()), file);
      }
      TableVersion committed = staging.commit(Commit.mirror(read, work.stale(), made));
      List<MirrorPart> overtaken = new ArrayList<>(made);
      overtaken.removeIf(part -> committed.mirror().overlapping(part.range()).contains(part));
      for (Path file : new Mirror(overtaken).files(log.layout())) {
        log.fs().delete(file, false);
      }
      List<MirrorPart> written = made.stream().filter(part -> !overtaken.contains(part)).toList();
      return new Summary(committed, written, work.stale().size(), overtaken.size());
    }
  }

  private List<PartJob> jobs(Staleness work, Path folder, Workers workers, long now)
      throws IOException {
    Schema schema = requireNonNull(table.schema());
    // Every family, so that a part is known to be newer than all that lies in its range.
    ScanSpec spec =
        ScanSpec.all()
            .withNow(now)
            .withKeys(work.due())
            .withFamilies(table.families().stream().map(Family::name).toList());
    long total = read.slices().bytes();
    long share = total / (2L * workers.slots((double) total));
    List<ScanSplit> splits =
        ScanPlan.of(table, spec, RowsWriter.input(schema))
            .splitsOfSize(conf, Math.max(SMALLEST_PART, Math.min(LARGEST_PART, share)));
    return pack(splits, Math.min(SMALLEST_PART, total / FEW_PARTS)).stream()
        .map(part -> new PartJob(folder, read.number(), schema, part))
        .toList();
  }

  /** Gathers splits into parts. A part is one range of keys, all of which it reads. */
  private static List<List<ScanSplit>> pack(List<ScanSplit> splits, long leastBytes) {
    List<List<ScanSplit>> parts = new ArrayList<>();
    KeyRange last = null;
    long bytes = 0;
    for (ScanSplit split : splits) {
      boolean roomy = bytes + split.bytes() <= leastBytes;
      bytes = (roomy ? bytes : 0) + split.bytes();
      for (KeyRange range : split.keys().ranges()) {
        ScanSplit piece = split.narrow(KeyRanges.of(range));
        if (piece.files().isEmpty()) {
          continue;
        }
        if (last == null || !roomy || !last.stop().equals(range.start())) {
          parts.add(new ArrayList<>());
        }
        parts.get(parts.size() - 1).add(piece);
        last = range;
        roomy = true;
      }
    }
    return parts;
  }
}
