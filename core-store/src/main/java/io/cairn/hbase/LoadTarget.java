package io.cairn.hbase;

import io.cairn.cell.SplitPoints;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.ZstdFraming;
import io.cairn.plan.Source;
import io.cairn.table.Family;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the HBase table that files are written for.
 *
 * @param tableFamilies its families, or none if they are not known
 * @param overrides changes that the user asks for in the settings of every family
 * @param zstdFraming what its cluster reads, if the user has said so
 */
public record LoadTarget(
    SplitPoints regions,
    List<Family> tableFamilies,
    UnaryOperator<HFileOptions> overrides,
    @Nullable ZstdFraming zstdFraming) {
  /** The loader refuses more files than this for one family of one region. */
  static final int MOST_FILES = 32;

  public LoadTarget {
    tableFamilies = List.copyOf(tableFamilies);
  }

  /** A table of which only the regions are known. */
  public static LoadTarget of(SplitPoints regions) {
    return new LoadTarget(regions, List.of(), UnaryOperator.identity(), null);
  }

  /** The table that a snapshot was taken of. */
  public static LoadTarget like(Source snapshot) {
    return new LoadTarget(snapshot.regions(), snapshot.families(), UnaryOperator.identity(), null);
  }

  /** Changes how the files of every family are written. */
  public LoadTarget withOverrides(UnaryOperator<HFileOptions> overrides) {
    return new LoadTarget(regions, tableFamilies, overrides, zstdFraming);
  }

  /** Says which framing the cluster reads, as a family with ZSTD needs. */
  public LoadTarget withZstdFraming(@Nullable ZstdFraming zstdFraming) {
    return new LoadTarget(regions, tableFamilies, overrides, zstdFraming);
  }

  /**
   * How to write these families: as the table has them if that is known, and otherwise as they are.
   * Refuses what HBase would not load, or would load and then fail to read.
   *
   * @hidden
   */
  public List<Family> settle(List<Family> families) {
    return families.stream()
        .map(family -> tableFamilies.isEmpty() ? family : inTable(family.name()))
        .map(family -> family.withOptions(optionsFor(family)).withIndexes(List.of()))
        .toList();
  }

  private Family inTable(String family) {
    try {
      return Family.find(tableFamilies, family);
    } catch (UsageException e) {
      throw new UsageException(
          e.getMessage() + ": the HBase table lacks it. A mapping gives each column its family");
    }
  }

  private HFileOptions optionsFor(Family family) {
    HFileOptions options = overrides.apply(family.options());
    if (options.compression() != Compression.ZSTD) {
      return options;
    }
    if (zstdFraming == null) {
      throw new UsageException(
          "family "
              + Names.quote(family.name())
              + " uses ZSTD, which HBase reads in only one of two framings: set zstd-framing to"
              + " 'hadoop' for Hadoop's native codec (HBase's default), or to 'block' if"
              + " hbase.io.compress.zstd.codec names one of HBase's own");
    }
    return options.withZstdFraming(zstdFraming);
  }
}
