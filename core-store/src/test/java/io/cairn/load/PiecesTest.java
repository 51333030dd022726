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
import java.util.ArrayList;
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

  @Test
  void wrongCutsInEveryFileCostOnlyAFewRuns() {
    List<Piece> pieces = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      InputFile file = file(i + ".csv", 40);
      LongStream.of(0, 10, 20).forEach(at -> pieces.add(new Piece(file, at, at + 10, at, 10)));
      pieces.add(new Piece(file, 30, Long.MAX_VALUE, 30, 10));
    }
    Miscuts miscuts = new Miscuts();

    List<Piece> mended = miscuts.mend(pieces, 0);
    assertThat(mended).hasSize(399).endsWith(pieces.subList(2, 400).toArray(Piece[]::new));
    for (int number : List.of(0, 1, 1, 2)) {
      mended = miscuts.mend(mended, number);
    }
    assertThat(mended).hasSize(100).allMatch(piece -> piece.equals(Piece.whole(piece.file())));
  }

  @Test
  void anEmptyFileIsPassedOverOnlyIfItIsText() throws IOException {
    assertThat(cut(file("in.csv", 0))).isEmpty();
    InputFile parquet = file("in.parquet", 0);
    assertThat(cut(parquet)).containsExactly(Piece.whole(parquet));
  }

  private static List<Piece> cut(InputFile file) throws IOException {
    Configuration conf = new Configuration(false);
    List<InputFile> files = List.of(file);
    return Pieces.cut(
        FileFormat.readerFor(files, ReadOptions.DEFAULT, List.of(), conf), files, 100, conf);
  }

  private static InputFile file(String name, long length) {
    return new InputFile(new org.apache.hadoop.fs.Path("file:/" + name), length, List.of());
  }
}
