package io.cairn.it;

import static org.apache.hadoop.hbase.util.Bytes.toBytes;
import static org.apache.hadoop.hbase.util.Bytes.toStringBinary;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.filter.ParseFilter;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The shell's filter strings give the cells that HBase's parser and filters give. */
@ExtendWith(SharedHBase.class)
final class ShellFiltersIT {
  private static final TableName TABLE = TableName.valueOf("filters");

  /** Their answer for a cell depends on no other cell, so they are also tried in combinations. */
  private static final List<String> SIMPLE =
      """
      PrefixFilter('r1')
      RowFilter(<=, 'binary:r2')
      RowFilter(>, 'binaryprefix:r1')
      RowFilter(=, 'regexstring:[05]$')
      FamilyFilter(!=, 'binary:f')
      QualifierFilter(>=, 'binary:ab')
      QualifierFilter(=, 'regexstringnocase:^A')
      ValueFilter(=, 'binary:it''s')
      ValueFilter(!=, 'substring:X')
      ValueFilter(<, 'binaryprefix:x:')
      ColumnPrefixFilter('a')
      MultipleColumnPrefixFilter('ab', 'c')
      ColumnRangeFilter('a', false, 'b', true)
      ColumnRangeFilter('', false, 'b', false)
      ColumnRangeFilter('ab', true, '', false)
      TimestampsFilter(1, 3)"""
          .lines()
          .toList();

  private static final List<String> OTHERS =
      """
      KeyOnlyFilter()
      KeyOnlyFilter(true)
      FirstKeyOnlyFilter()
      FirstKeyOnlyFilter() AND KeyOnlyFilter()
      ValueFilter(=, 'binary:x') AND KeyOnlyFilter()
      PageFilter(3)
      PrefixFilter('r2') AND PageFilter(3)
      InclusiveStopFilter('r15')
      ColumnPaginationFilter(2, 1)
      ColumnValueFilter('f', 'a', =, 'binary:x')
      SingleColumnValueFilter('f', 'a', =, 'binary:x')
      SingleColumnValueFilter('f', 'a', >, 'binary:x', true, true)
      SingleColumnValueFilter('f', 'a', =, 'binary:x', true, false)
      SingleColumnValueFilter('f', 'a', =, 'binary:x', true, true) OR SingleColumnValueFilter('g', 'b', =, 'substring:y', true, true)
      SingleColumnValueFilter('f', 'a', !=, 'binary:x') AND SingleColumnValueFilter('g', 'b', =, 'substring:x')
      SingleColumnValueExcludeFilter('f', 'a', =, 'binary:x')
      DependentColumnFilter('f', 'a')
      DependentColumnFilter('f', 'a', true)
      DependentColumnFilter('f', 'a', false, =, 'binary:x')
      SKIP ValueFilter(!=, 'binary:x')
      SKIP ValueFilter(!=, 'binary:x') AND PrefixFilter('r1')
      WHILE RowFilter(<, 'binary:r14')
      WHILE PrefixFilter('r2')
      WHILE ValueFilter(!=, 'binary:x')"""
          .lines()
          .toList();

  @Test
  void everyFilterAgreesWithHBase(MiniHBase hbase, @TempDir Path warehouse) throws IOException {
    Random random = new Random(1);
    TableDescriptorBuilder descriptor = TableDescriptorBuilder.newBuilder(TABLE);
    for (String family : List.of("f", "g")) {
      descriptor.setColumnFamily(
          ColumnFamilyDescriptorBuilder.newBuilder(toBytes(family)).setMaxVersions(3).build());
    }
    hbase.admin().createTable(descriptor.build());
    StringBuilder script =
        new StringBuilder(
            "create 't', {NAME => 'f', VERSIONS => 3}, {NAME => 'g', VERSIONS => 3}\n");
    List<String> filters = new ArrayList<>(SIMPLE);
    filters.addAll(OTHERS);
    for (int i = 0; i < 40; i++) {
      String form =
          pick(random, List.of("%s AND %s OR %s", "%s OR %s AND %s", "(%s OR %s) AND %s"));
      filters.add(form.formatted(pick(random, SIMPLE), pick(random, SIMPLE), pick(random, SIMPLE)));
    }

    try (Table client = hbase.table(TABLE)) {
      for (int i = 0; i < 250; i++) {
        String row = "r" + random.nextInt(35);
        String family = pick(random, List.of("f", "g"));
        String qualifier = pick(random, List.of("a", "ab", "b", "c"));
        String value = pick(random, List.of("x", "xy", "x:z", "Y", "it's"));
        long time = 1L + random.nextInt(3);
        client.put(
            new Put(toBytes(row))
                .addColumn(toBytes(family), toBytes(qualifier), time, toBytes(value)));
        script.append(
            "put 't', '%s', '%s:%s', \"%s\", %s\n".formatted(row, family, qualifier, value, time));
      }
      Outcome.shell(warehouse, script.toString()).assertSuccess();

      SoftAssertions softly = new SoftAssertions();
      for (String filter : filters) {
        // HBase shows a filter only one version more than is asked for, which these three notice.
        int versions = filter.matches("(SKIP|WHILE|Dependent).*") ? 3 : 1 + random.nextInt(3);
        String scan = "scan 't', VERSIONS => %s, FILTER => \"%s\"".formatted(versions, filter);
        List<String> cells =
            Outcome.shell(warehouse, scan).lines().stream()
                .filter(line -> line.startsWith(" "))
                .map(line -> line.strip().replaceAll(" +", " "))
                .toList();
        softly
            .assertThat(cells)
            .as(scan)
            .containsExactlyElementsOf(cellsOf(client, filter, versions));
      }
      softly.assertAll();
    }
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> cellsOf(Table client, String filter, int versions)
      throws IOException {
    Scan scan =
        new Scan().readVersions(versions).setFilter(new ParseFilter().parseFilterString(filter));
    List<String> cells = new ArrayList<>();
    try (ResultScanner rows = client.getScanner(scan)) {
      for (Result row : rows) {
        for (Cell cell : row.rawCells()) {
          cells.add(
              "%s column=%s:%s, timestamp=%s, value=%s"
                  .formatted(
                      toStringBinary(row.getRow()),
                      toStringBinary(CellUtil.cloneFamily(cell)),
                      toStringBinary(CellUtil.cloneQualifier(cell)),
                      cell.getTimestamp(),
                      toStringBinary(CellUtil.cloneValue(cell))));
        }
      }
    }
    return cells;
  }
}
