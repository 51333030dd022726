package io.cairn.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.CellCursor;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * HBase's cells as the lines that {@code cairn scan --format cells} prints, made by HBase's code.
 */
final class CellLines {
  private static final int TINY_SPLIT_BYTES = 1500;

  private CellLines() {}

  static String of(Cell cell) {
    return String.join(
        "\t",
        Bytes.toStringBinary(CellUtil.cloneRow(cell)),
        Bytes.toStringBinary(CellUtil.cloneFamily(cell))
            + ":"
            + Bytes.toStringBinary(CellUtil.cloneQualifier(cell)),
        Long.toString(cell.getTimestamp()),
        cell.getType().toString(),
        Bytes.toStringBinary(CellUtil.cloneValue(cell)));
  }

  static List<String> of(List<? extends Cell> cells) {
    return cells.stream().map(CellLines::of).toList();
  }

  static List<String> of(Result... results) {
    return Arrays.stream(results)
        .filter(result -> !result.isEmpty())
        .flatMap(result -> of(result.listCells()).stream())
        .toList();
  }

  /** Cairn's cells, read in splits of a few rows. */
  static List<String> of(Source source, ScanSpec spec, Configuration conf) throws IOException {
    List<String> lines = new ArrayList<>();
    for (ScanSplit split : ScanPlan.of(source, spec).splitsOfSize(conf, TINY_SPLIT_BYTES)) {
      try (CellCursor cursor = split.openCells(conf)) {
        while (cursor.next()) {
          lines.add(cursor.cell().toString());
        }
      }
    }
    return lines;
  }

  static List<String> of(Table table, Scan scan) throws IOException {
    // By default a server reopens its files in mid-scan, which can change what it steps over.
    scan.setReadType(Scan.ReadType.PREAD);
    List<String> lines = new ArrayList<>();
    try (ResultScanner scanner = table.getScanner(scan)) {
      scanner.forEach(result -> lines.addAll(of(result)));
    }
    return lines;
  }

  /** Fails by showing the first lines that differ, where AssertJ would show them all. */
  static void assertSame(String what, List<String> actual, List<String> expected) {
    int at = Arrays.mismatch(actual.toArray(), expected.toArray());
    if (at >= 0) {
      assertThat(around(actual, at))
          .as("%s, from line %d of %d (expected %d)", what, at, actual.size(), expected.size())
          .isEqualTo(around(expected, at));
    }
  }

  private static String around(List<String> lines, int at) {
    return String.join("\n", lines.subList(Math.max(0, at - 2), Math.min(lines.size(), at + 3)));
  }
}
