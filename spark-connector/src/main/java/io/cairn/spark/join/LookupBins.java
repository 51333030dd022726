package io.cairn.spark.join;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.mirror.MirrorPlan;
import io.cairn.mirror.MirrorSplit;
import io.cairn.mirror.MirrorUse;
import io.cairn.plan.Locality;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.plan.Split;
import io.cairn.spark.join.LookupShare.Load;
import io.cairn.spark.read.ScanRequest;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;

/**
 * The ranges of a table's keys into which a probe is shuffled, and the tasks that then read them.
 */
final class LookupBins {
  private static final int BINS_FOR_CORE = 4;
  private static final long SMALLEST_BIN = 1 << 20;

  private final ScanRequest request;
  private final ScanPlan table;
  private final int cores;
  private final SplitPoints starts;
  private final List<List<ScanSplit>> splitsOfBins = new ArrayList<>();

  LookupBins(ScanRequest request, int cores) throws IOException {
    this.request = request;
    this.table = request.plan();
    this.cores = cores;
    long binBytes = Math.max(SMALLEST_BIN, table.bytes() / ((long) BINS_FOR_CORE * cores));
    List<ScanSplit> splits =
        table.splitsOfSize(request.table().conf(), request.splitBytes().orElse(binBytes));
    long count = Math.min(2 * BINS_FOR_CORE * cores, splits.size());
    this.starts =
        SplitPoints.of(
            LongStream.range(1, count)
                .mapToObj(bin -> start(splits.get((int) (bin * splits.size() / count))))
                .toList());
    starts.ranges().forEach(bin -> splitsOfBins.add(new ArrayList<>()));
    splits.forEach(split -> splitsOfBins.get(starts.indexOf(start(split).view())).add(split));
  }

  private static ByteString start(ScanSplit split) {
    return split.keys().span().start();
  }

  SplitPoints starts() {
    return starts;
  }

  /**
   * @param rows how many each bin has received
   * @param divides whether the rows of one key may go to several tasks
   */
  List<LookupTask> tasks(double[] rows, int maps, boolean divides) throws IOException {
    List<Load> loads = new ArrayList<>();
    for (int bin = 0; bin < rows.length; bin++) {
      loads.add(new Load(rows[bin], splitsOfBins.get(bin).stream().mapToLong(Split::bytes).sum()));
    }
    List<LookupShare> shares = LookupShare.plan(loads, maps, divides, cores);
    List<List<MirrorSplit>> mirrored = new ArrayList<>();
    List<List<? extends Split>> read = new ArrayList<>();
    for (LookupShare share : shares) {
      List<Integer> bins =
          IntStream.range(share.firstBin(), share.endBin())
              .filter(bin -> rows[bin] > 0)
              .boxed()
              .toList();
      List<MirrorSplit> faster = fasterMirror(bins, share.rows());
      mirrored.add(faster);
      read.add(
          faster.isEmpty()
              ? bins.stream().flatMap(bin -> splitsOfBins.get(bin).stream()).toList()
              : faster);
    }
    Locality files =
        new Locality(read.stream().<Split>flatMap(List::stream).toList(), request.table().conf());
    List<LookupTask> tasks = new ArrayList<>();
    for (int i = 0; i < shares.size(); i++) {
      LookupShare share = shares.get(i);
      KeyRange keys =
          new KeyRange(
              starts.range(share.firstBin()).start(), starts.range(share.endBin() - 1).stop());
      ScanSplit split = table.whole().narrow(KeyRanges.of(keys));
      tasks.add(new LookupTask(i, share, split, mirrored.get(i), files.hostsOf(read.get(i))));
    }
    return tasks;
  }

  /** The mirror's splits for some bins, or none unless reading them beats so many lookups. */
  private List<MirrorSplit> fasterMirror(List<Integer> bins, double lookups) throws IOException {
    Configuration conf = request.table().conf();
    Source source = request.table().source();
    TableVersion version = source.version();
    if (request.mirrorUse() == MirrorUse.NEVER
        || version == null
        || version.mirror().overlapping(request.spec().keys()).isEmpty()) {
      return List.of();
    }
    KeyRanges keys = new KeyRanges(bins.stream().map(starts::range).toList());
    ScanRequest part = request.withKeys(request.spec().keys().intersect(keys));
    MirrorPlan mirror = MirrorPlan.of(source, part.spec(), part.plan(), MirrorUse.ALWAYS, conf);
    boolean chosen =
        request.mirrorUse() == MirrorUse.ALWAYS
            ? mirror.rest().files().isEmpty()
            : mirror.beatsLookups(source, lookups, conf);
    return chosen ? mirror.splits() : List.of();
  }
}
