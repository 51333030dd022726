package io.cairn.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.KeyRange;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CorruptFileException;
import io.cairn.fs.FileSystems;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunsTest {
  private FileSystem fs;
  private Path folder;

  @BeforeEach
  void open(@TempDir java.nio.file.Path directory) throws IOException {
    folder = new Path(directory.toUri());
    fs = FileSystems.of(folder, new Configuration());
  }

  /** Keys repeat, share eight bytes, or begin as the prefix of an ended run does. */
  private static ByteString key(Random random) {
    byte[] key = new byte[1 + random.nextInt(11)];
    Arrays.fill(key, (byte) (random.nextBoolean() ? 0xFF : 0));
    key[random.nextInt(key.length)] = (byte) random.nextInt(256);
    return ByteString.wrap(key);
  }

  private List<RunFile> spool(List<ByteString> keys, Random random) throws IOException {
    RunWriter out = new RunWriter(fs, folder);
    RunBuffer buffer = new RunBuffer(bytes -> bytes < 7 << 20);
    RecordPacker packer = new RecordPacker();
    List<RunFile> files = new ArrayList<>();
    for (ByteString key : keys) {
      packer.startKey().put(key);
      packer.endKey().put(new byte[random.nextInt(random.nextInt(3000) == 0 ? 4 << 20 : 2000)]);
      ByteView row = packer.finish().bytes();
      while (random.nextInt(5000) == 0 || !buffer.offer(row)) {
        files.addAll(out.write(buffer.sorted()));
      }
    }
    files.addAll(out.write(buffer.sorted()));
    return files;
  }

  private List<ByteString> read(List<RunFile> files, KeyRange range) throws IOException {
    List<ByteString> keys = new ArrayList<>();
    try (MergedRuns rows = new MergedRuns(fs, Run.of(files), range, 4096)) {
      rows.sendTo(row -> keys.add(row.key().copy()));
    }
    return keys;
  }

  @Test
  void anyRangeOfTheRunsHasItsRowsInOrder() throws IOException {
    Random random = new Random(1);
    List<ByteString> keys = Stream.generate(() -> key(random)).limit(30_000).toList();
    List<RunFile> files = spool(keys, random);
    assertThat(files).hasSizeGreaterThan(5);
    List<ByteString> sorted = keys.stream().sorted().toList();
    assertThat(read(files, KeyRange.ALL)).isEqualTo(sorted);
    List<ByteString> inTurn = new ArrayList<>();
    for (KeyRange range : SplitPoints.of(keys.subList(0, 40)).ranges()) {
      List<ByteString> found = read(files, range);
      assertThat(found).allMatch(key -> range.contains(key.view()));
      inTurn.addAll(found);
    }
    assertThat(inTurn).isEqualTo(sorted);
  }

  @Test
  void sortedInputIsOneRun() throws IOException {
    Random random = new Random(2);
    List<ByteString> keys =
        IntStream.range(10_000, 30_000).mapToObj(key -> ByteString.utf8("" + key)).toList();
    List<RunFile> files = spool(keys, random);
    assertThat(files).hasSizeGreaterThan(2);
    assertThat(Run.of(files)).hasSize(1);
    assertThat(read(files, KeyRange.from(keys.get(777)))).isEqualTo(keys.subList(777, keys.size()));
  }

  @Test
  void aHeldRunMergesWithStoredOnesAndTakesNoFile() throws IOException {
    Random random = new Random(4);
    List<ByteString> keys = Stream.generate(() -> key(random)).limit(600).toList();
    List<RunFile> files = spool(keys.subList(0, 300), random);
    List<RunFile> toHold = spool(keys.subList(300, keys.size()), random);
    try (MergedRuns rows = new MergedRuns(fs, Run.of(toHold), KeyRange.ALL, 4096)) {
      files.addAll(new RunWriter(fs, new Path(folder, "held")).hold(rows));
    }
    assertThat(fs.exists(new Path(folder, "held"))).isFalse();
    List<ByteString> inTurn = new ArrayList<>();
    for (KeyRange range : SplitPoints.of(keys.subList(0, 10)).ranges()) {
      inTurn.addAll(read(files, range));
    }
    assertThat(inTurn).isEqualTo(keys.stream().sorted().toList());
  }

  @Test
  void aDamagedFileIsNamed() throws IOException {
    Random random = new Random(3);
    List<RunFile> files = spool(Stream.generate(() -> key(random)).limit(200).toList(), random);
    RunFile file = files.get(0);
    for (int filling : new int[] {0x7F, 0xFF}) {
      byte[] bytes = new byte[(int) file.rowBytes() + file.markBytes()];
      Arrays.fill(bytes, (byte) filling);
      Files.write(java.nio.file.Path.of(file.path().toUri()), bytes);
      for (KeyRange range : List.of(KeyRange.ALL, KeyRange.from(ByteString.utf8("a")))) {
        assertThatThrownBy(() -> read(files, range))
            .isInstanceOf(CorruptFileException.class)
            .hasMessageContaining(file.path().getName());
      }
    }
  }

  private List<Integer> groupsOf(int runs, long bytes, int longestRow) {
    Run run = new Run(List.of(new RunFile(folder, KeyRange.ALL, bytes, 0, longestRow, null)));
    return new MergeBudget(1000, 100)
        .groupsToMergeFirst(Collections.nCopies(runs, run)).stream().map(List::size).toList();
  }

  @Test
  void noMoreRunsAreMergedFirstThanItTakes() {
    assertThat(groupsOf(10, 5000, 1)).isEmpty();
    assertThat(groupsOf(11, 5000, 1)).containsExactly(2);
    assertThat(groupsOf(25, 5000, 1)).containsExactly(10, 7);
    assertThat(groupsOf(500, 5000, 1)).hasSize(50);
    assertThat(groupsOf(100, 10, 1)).isEmpty();
    assertThat(groupsOf(5, 5000, 900)).containsExactly(2, 2);
    assertThat(groupsOf(2, 5000, 900)).isEmpty();
  }
}
