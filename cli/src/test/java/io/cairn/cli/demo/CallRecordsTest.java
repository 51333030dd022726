package io.cairn.cli.demo;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cli.demo.CallRecords.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallRecordsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 1024, 4999})
  void everyRowHasItsOwnKey(int rows) throws IOException {
    assertThat(lines(rows, 1, Format.TSV).stream().map(line -> line.split("\t")[0]).distinct())
        .hasSize(rows)
        .allMatch(key -> key.matches("\\d{11}_\\d{13}"));
  }

  @Test
  void eachNumberMakesTwentyCallsThatArriveApart() throws IOException {
    List<String> callers =
        lines(2000, 1, Format.TSV).stream().map(line -> line.substring(0, 11)).toList();

    assertThat(callers.stream().collect(groupingBy(caller -> caller, counting())).values())
        .containsOnly(20L);
    assertThat(callers.subList(0, 20).stream().distinct()).hasSizeGreaterThan(12);
  }

  @Test
  void theSeedAloneDecidesTheRows() throws IOException {
    List<String> csv = lines(100, 7, Format.CSV);

    assertThat(csv.get(0)).isEqualTo("id,callee,cell,charge,city,kind,roaming,secs,start");
    assertThat(csv.stream().skip(1).map(line -> line.replace(',', '\t')).toList())
        .isEqualTo(lines(100, 7, Format.TSV))
        .doesNotContainAnyElementsOf(lines(100, 8, Format.TSV));
  }

  private List<String> lines(int rows, long seed, Format format) throws IOException {
    Path file = folder.resolve("calls");
    CallRecords.write(file, rows, seed, format);
    return Files.readAllLines(file);
  }
}
