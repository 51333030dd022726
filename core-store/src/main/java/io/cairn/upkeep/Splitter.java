package io.cairn.upkeep;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.table.TableLayout;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Finds where to split regions, from the indexes of their files. */
record Splitter(
    TableLayout table, TableVersion version, UpkeepSettings settings, Configuration conf) {
  /** Keys that cut those regions which are too large, each into pieces that are not. */
  SplitPoints ofOversized(KeyRanges keys) throws IOException {
    List<ByteString> cuts = new ArrayList<>();
    if (settings.splitPolicy() instanceof SplitPolicy.Disabled) {
      return SplitPoints.NONE;
    }
    for (KeyRange region : version.regions().overlapping(keys)) {
      long mostBytes =
          version.slices().overlapping(region).stream().mapToLong(s -> s.file().length()).sum();
      long bytes = mostBytes <= settings.splitBytes() ? mostBytes : bytesIn(region);
      if (bytes > settings.splitBytes()) {
        // Pieces of about half the limit leave room to grow.
        cuts.addAll(
            cuts(region, bytes, Math.max(2, Math.round(2.0 * bytes / settings.splitBytes()))));
      }
    }
    return SplitPoints.of(cuts);
  }

  /** The middle of each region that has more than one block. */
  SplitPoints ofHalves(KeyRanges keys) throws IOException {
    List<ByteString> cuts = new ArrayList<>();
    for (KeyRange region : version.regions().overlapping(keys)) {
      cuts.addAll(cuts(region, bytesIn(region), 2));
    }
    return SplitPoints.of(cuts);
  }

  private long bytesIn(KeyRange region) throws IOException {
    return Run.bytes(Run.allIn(version, region, table, conf));
  }

  private List<ByteString> cuts(KeyRange region, long bytes, long pieces) throws IOException {
    ScanSpec spec = ScanSpec.all().withKeys(KeyRanges.of(region));
    List<ScanSplit> splits =
        ScanPlan.of(Source.of(table, version), spec).splitsOfSize(conf, bytes / pieces);
    ByteString first =
        version.slices().overlapping(region).stream()
            .map(slice -> slice.range().intersect(region).start())
            .findFirst()
            .orElse(region.start());
    return splits.stream()
        .skip(1)
        .map(split -> settings.splitPolicy().align(split.keys().span().start()))
        .filter(key -> key.compareTo(first) > 0)
        .toList();
  }
}
