package io.cairn.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.input.FileFormat;
import io.cairn.input.InputFile;
import io.cairn.input.Piece;
import io.cairn.input.ReadOptions;
import io.cairn.input.RecordFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PiecesTest {
  private static final long GROUP_BYTES = 10 << 20;

  @Test
  void rowGroupsAreJoinedAndDividedIntoEvenShares(@TempDir Path folder) throws IOException {
    Configuration conf = new Configuration();
    Path path = Files.createFile(folder.resolve("in.parquet"));
    InputFile file =
        new InputFile(new org.apache.hadoop.fs.Path(path.toUri()), 5 * GROUP_BYTES, List.of());
    RecordFormat format = FileFormat.readerFor(List.of(file), ReadOptions.DEFAULT, List.of(), conf);
    List<Piece> groups =
        LongStream.range(0, 5)
            .mapToObj(i -> new Piece(file, 10 * i, 10 * i + 10, i * GROUP_BYTES, GROUP_BYTES))
            .toList();

    Pieces pieces = Pieces.share(format, groups, file.length() / 2, 1, conf);

    assertThat(pieces.firstPieces()).containsExactly(0, 1, 2);
    assertThat(pieces.list())
        .extracting(piece -> piece.start() + "-" + piece.end())
        .containsExactly("0-24", "24-50");
  }
}
