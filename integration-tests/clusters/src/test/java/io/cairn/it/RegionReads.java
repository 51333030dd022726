package io.cairn.it;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.regionserver.RegionScanner;

/** Reads a family in every way that leans on another part of its files: indexes, blooms, links. */
final class RegionReads {
  private RegionReads() {}

  /** The cells that each kind of read returns, under its name. */
  static Map<String, List<String>> answers(HRegion region, byte[] family, RandomCells cells)
      throws IOException {
    List<Cell> gets = new ArrayList<>();
    List<Cell> named = new ArrayList<>();
    List<Cell> before = new ArrayList<>();
    for (byte[] row : cells.probes()) {
      gets.addAll(region.get(new Get(row).addFamily(family).readAllVersions(), false));
      for (byte[] qualifier : RandomCells.QUALIFIERS) {
        named.addAll(
            region.get(new Get(row).addColumn(family, qualifier).readAllVersions(), false));
      }
      try (RegionScanner scanner =
          region.getScanner(new Scan().addFamily(family).withStartRow(row).setReversed(true))) {
        before.addAll(next(scanner));
      }
    }
    return Map.of(
        "forward scan", digests(scan(region, new Scan().addFamily(family))),
        "reverse scan", digests(scan(region, new Scan().addFamily(family).setReversed(true))),
        "gets", digests(gets),
        "named-column gets", digests(named),
        "reverse seeks", digests(before));
  }

  private static List<Cell> scan(HRegion region, Scan scan) throws IOException {
    List<Cell> cells = new ArrayList<>();
    try (RegionScanner scanner = region.getScanner(scan.readAllVersions())) {
      for (List<Cell> row = next(scanner); !row.isEmpty(); row = next(scanner)) {
        cells.addAll(row);
      }
    }
    return cells;
  }

  private static List<Cell> next(RegionScanner scanner) throws IOException {
    List<Cell> row = new ArrayList<>();
    scanner.next(row);
    return row;
  }

  /** Cells without their family, and with hashes for the parts that can be long. */
  private static List<String> digests(List<Cell> cells) {
    return cells.stream()
        .map(
            cell ->
                Arrays.hashCode(CellUtil.cloneRow(cell))
                    + " "
                    + Arrays.hashCode(CellUtil.cloneQualifier(cell))
                    + " "
                    + cell.getTimestamp()
                    + " "
                    + Arrays.hashCode(CellUtil.cloneValue(cell)))
        .toList();
  }
}
