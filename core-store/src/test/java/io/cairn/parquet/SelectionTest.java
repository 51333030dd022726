package io.cairn.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.api.Put;
import io.cairn.cell.SplitPoints;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.plan.Source;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Schema;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest extends ExportTest {
  private static final String MAPPING = "mapping=id STRING :key, n INT d:n#s, s STRING e:s";

  private Source sample() throws IOException {
    return cells(
        new Put("a", "n", 30, "3"),
        new Put("a", "n", 20, "2"),
        new Put("a", "x", 10, "\\xFF"),
        new Put("a", "e:s", 10, "one"),
        new Put("b", "e:s", 20, "two"),
        new Put("b", "e:t", 20, ""),
        new Put("c\\xC3\\xA9", "x", 30, "y"));
  }

  @Test
  void theRowLayoutHasAMapForEachFamilyAndKeepsEveryVersion() throws IOException, SQLException {
    export(sample(), "layout=rows");

    assertThat(DuckDb.column("SELECT column_name FROM (DESCRIBE " + ALL + ")", out))
        .containsExactly("row", "d", "e", "d:timestamps", "e:timestamps", "d:older");
    assertThat(lines(ALL, out))
        .containsExactly(
            "a|{n=3, x=\\xFF}|{s=one}|{n=30, x=10}|{s=10}|[{qualifier=n, timestamp=20, value=2}]",
            "b|{}|{s=two, t=}|{}|{s=20, t=20}|[]",
            "c\\xC3\\xA9|{x=y}|{}|{x=30}|{}|[]");
  }

  @Test
  void cellsAreChosenByColumnKeyAndTime() throws IOException, SQLException {
    Source table = sample();

    export(table, "columns=d:n, e", "stop=c");
    assertThat(lines(ALL, out))
        .containsExactly("a|d|n|30|3", "a|d|n|20|2", "a|e|s|10|one", "b|e|s|20|two", "b|e|t|20|");

    export(table, "overwrite", "min-timestamp=20", "max-timestamp=1970-01-01T00:00:00.030Z");
    assertThat(lines(ALL, out)).containsExactly("a|d|n|20|2", "b|e|s|20|two", "b|e|t|20|");

    export(table, "overwrite", "layout=rows", "columns=e:t");
    assertThat(lines(ALL, out)).containsExactly("b|{t=}|{t=20}");
  }

  @Test
  void typedRowsAreChosenByColumnKeyAndTime() throws IOException, SQLException {
    export(sample(), MAPPING, "columns=N,id", "start=a", "stop=c", "max-timestamp=30");

    assertThat(lines(ALL, out)).containsExactly("2|a", "null|b");
  }

  @Test
  void aKeyThatIsLeftOutIsNotInTheFootersEither() throws IOException, SQLException {
    Stream<Put> puts = Stream.of(new Put("alice", "e:s", 1, "x"), new Put("bob", "e:s", 1, "y"));

    export(table(null, splits("bob"), puts), MAPPING, "columns=s");

    assertThat(lines(ALL, out)).containsExactly("x", "y");
    assertThat(Files.readString(out.resolve("part-00000.parquet"), StandardCharsets.ISO_8859_1))
        .doesNotContain("bob");
  }

  @Test
  void theCellsOfATypedTableShowNoBookkeepingButEveryRow() throws IOException, SQLException {
    Schema schema = Schema.parse("id string, s string", "id");
    List<Column> dropped = List.of(Column.of("old", ColumnType.STRING));
    Stream<Put> puts =
        Stream.of(
            new Put("bare", "\\x00row", 5, ""),
            new Put("full", "\\x00row", 1, ""),
            new Put("full", "old", 2, "secret"),
            new Put("full", "s", 2, "v"),
            new Put("was", "old", 3, "secret"));

    export(
        commit(new TableDescriptor(schema, FAMILIES, dropped, Map.of()), SplitPoints.NONE, puts),
        "layout=cells");

    assertThat(lines(ALL, out)).containsExactly("bare|d||5|null", "full|d|s|2|v", "was|d||3|null");
  }

  @Test
  void whatAMappingLeavesOutIsCountedButNotWhatIsUnchosen() throws IOException {
    List<UnmappedColumn> unmapped = export(sample(), MAPPING, "columns=id").unmapped();

    assertThat(unmapped)
        .map(column -> column.name() + "=" + column.cells())
        .containsExactly("d:x=2", "e:t=1");
    assertThat(
            export(source(), "overwrite", "mapping=id STRING :key, d MAP<STRING,BINARY> d:")
                .unmapped())
        .map(UnmappedColumn::name)
        .containsExactly("e:s", "e:t");
  }

  @Test
  void countlessUnmappedQualifiersAreSummedUp() throws IOException {
    Stream<Put> puts =
        IntStream.range(0, 400).mapToObj(i -> new Put("r" + i / 100, "q" + (999 - i % 200), 1, ""));

    List<UnmappedColumn> unmapped =
        export(table(null, splits("r1", "r3"), puts), MAPPING, "incremental").unmapped();

    assertThat(unmapped)
        .map(column -> column.name() + "=" + column.cells())
        .hasSize(51)
        .startsWith("d:q800=2")
        .endsWith("d:q849=2", "d: (others)=300");
  }

  @Test
  void badCellsAndKeysAreLeftOutAndListedUpToALimit() throws IOException, SQLException {
    Source table =
        table(
            null,
            splits("3"),
            Stream.of(
                new Put("1", "n", 1, "one"),
                new Put("1", "s", 1, "fine"),
                new Put("2", "n", 1, "2"),
                new Put("2", "s", 1, "\\xC3"),
                new Put("3", "e:\\xFF", 1, "7"),
                new Put("3", "e:a", 1, "x"),
                new Put("3", "e:b", 1, "8"),
                new Put("four", "n", 1, "4")));
    String mapping = "mapping=id INT :key#s, n INT d:n#s, s STRING d:s, m MAP<STRING,INT> e:#s";

    assertThatThrownBy(() -> export(table, mapping))
        .hasMessageContainingAll("row '1', column 'n'", "max-bad-records");
    assertThatThrownBy(() -> export(table, mapping, "incremental", "max-bad-records=4"))
        .hasMessageContaining("more bad records than the 4");
    assertThat(names(folder)).containsExactly("table");

    ParquetExport.Summary summary = export(table, mapping, "max-bad-records=5");

    assertThat(lines(ALL, out))
        .containsExactly("1|null|fine|{}", "2|2|null|{}", "3|null|null|{b=8}");
    assertThat(summary.badRecords()).isEqualTo(5);
    assertThat(Files.readAllLines(Path.of(FileSystems.display(summary.rejects()))))
        .map(line -> line.split("\t")[1])
        .containsExactlyInAnyOrder("one", "\\xC3", "\\xFF", "x", "four");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "layout=row | did you mean 'rows'?",
        "columns=f | unknown family 'f'",
        "file-size=big | file-size must be a size such as 512m",
        "file-size=1000 | file-size must be from",
        "max-bad-records=-1 | cannot be negative",
        "min-timestamp=noon | min-timestamp must be epoch milliseconds",
        "incremental=yes | incremental must be true or false",
        "compression=lzo | Parquet cannot be written with LZO"
      })
  void aWrongSettingIsNamed(String setting, String message) throws IOException {
    Source table = sample();

    assertThatThrownBy(() -> export(table, setting))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
    assertThat(out).doesNotExist();
  }
}
