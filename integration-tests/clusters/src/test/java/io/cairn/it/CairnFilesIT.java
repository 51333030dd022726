package io.cairn.it;

import static io.cairn.it.CellLines.assertSame;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.hfile.BlockEncoding;
import io.cairn.hfile.BloomType;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.HFileWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.PrivateCellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.util.BloomFilter;
import org.apache.hadoop.hbase.util.BloomFilterFactory;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * HBase answers from a file of Cairn's as it does from a file of its own with the same cells. Each
 * file goes into a family of its own, in one region.
 */
@ExtendWith(SharedHBase.class)
final class CairnFilesIT {
  private static final byte[] OWN = Bytes.toBytes("own");
  private static final int PREFIX_LENGTH = 5;
  private static final HFileOptions SMALL_BLOCKS = HFileOptions.DEFAULT.withBlockSize(1024);

  private final MiniHBase hbase;
  private final Path folder;

  CairnFilesIT(MiniHBase hbase, @TempDir Path folder) {
    this.hbase = hbase;
    this.folder = folder;
  }

  static Stream<Arguments> encodingsAndSeeds() {
    return Seeds.orFirst(1)
        .boxed()
        .flatMap(
            seed ->
                Arrays.stream(BlockEncoding.values())
                    .map(encoding -> Arguments.of(encoding, seed)));
  }

  @ParameterizedTest
  @MethodSource("encodingsAndSeeds")
  void everyCodecAndBloomFilter(BlockEncoding encoding, long seed) throws IOException {
    RandomCells cells = RandomCells.varied(new Random(seed + encoding.name().hashCode()));
    for (Compression codec : Compression.values()) {
      for (BloomType bloom : BloomType.values()) {
        if (codec.isWritable()) {
          write(
              codec + "-" + bloom,
              cells,
              SMALL_BLOCKS
                  .withEncoding(encoding)
                  .withCompression(codec)
                  .withBloom(bloom, PREFIX_LENGTH));
        }
      }
    }
    assertServedLikeItsOwn(cells);
  }

  @Test
  void longestKeysUnderADeepIndex() throws IOException {
    RandomCells cells = RandomCells.longKeys(new Random(1));
    for (BlockEncoding encoding : BlockEncoding.values()) {
      try (HFile.Reader file =
          HBaseFiles.open(write(encoding.name(), cells, SMALL_BLOCKS.withEncoding(encoding)))) {
        assertThat(file.getTrailer().getNumDataIndexLevels()).isGreaterThan(2);
        assertThat(file.midKey().map(CellUtil::cloneRow).orElseThrow())
            .satisfies(
                row ->
                    assertThat(Bytes.compareTo(row, cells.rows().get(cells.rows().size() / 4)))
                        .isPositive())
            .satisfies(
                row ->
                    assertThat(Bytes.compareTo(row, cells.rows().get(cells.rows().size() * 3 / 4)))
                        .isNegative());
      }
    }
    assertServedLikeItsOwn(cells);
  }

  /** HBase drops a filter that it cannot read, after which gets are right but slow. */
  @ParameterizedTest
  @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
  void bloomFilterOfSeveralChunksPassesWhatIsThereAndLittleElse(BloomType bloom)
      throws IOException {
    int count = 250_000;
    List<KeyValue> present = IntStream.range(0, count).mapToObj(i -> numbered(2 * i)).toList();
    Path file =
        write(
            folder.resolve("file"), present, HFileOptions.DEFAULT.withBloom(bloom, PREFIX_LENGTH));

    try (HFile.Reader reader = HBaseFiles.open(file)) {
      BloomFilter filter =
          BloomFilterFactory.createFromMeta(reader.getGeneralBloomFilterMetadata(), reader);
      int[] sample = new Random(1).ints(1000, 0, count).toArray();
      assertThat(IntStream.of(sample)).allMatch(i -> passes(filter, bloom, numbered(2 * i)));
      assertThat(IntStream.of(sample).filter(i -> passes(filter, bloom, numbered(2 * i + 1))))
          .hasSizeLessThan(sample.length / 40);
    }
  }

  /** HBase only counts a checksum that fails, so show that the count which others rely on moves. */
  @Test
  void hbaseDoesVerifyTheChecksums() throws IOException {
    byte[] value = new byte[500];
    Path file =
        write(
            folder.resolve("file"),
            List.of(new KeyValue(OWN, OWN, OWN, 1, value)),
            HFileOptions.DEFAULT.withCompression(Compression.NONE));
    byte[] bytes = Files.readAllBytes(file);
    bytes[value.length / 2]++;
    Files.write(file, bytes);

    HBaseFiles.read(file);

    assertThat(HFile.getAndResetChecksumFailuresCount()).isPositive();
  }

  /** The row has five bytes, the last negative: HBase's hash treats such a tail in its own way. */
  private static KeyValue numbered(int number) {
    return new KeyValue(Bytes.add(Bytes.toBytes(number), new byte[] {-3}), OWN, OWN, 1, OWN);
  }

  private static boolean passes(BloomFilter filter, BloomType bloom, KeyValue cell) {
    return bloom == BloomType.ROWCOL
        ? filter.contains(
            PrivateCellUtil.createFirstOnRowCol(cell),
            null,
            org.apache.hadoop.hbase.regionserver.BloomType.ROWCOL)
        : filter.contains(cell.getRowArray(), cell.getRowOffset(), cell.getRowLength(), null);
  }

  /** Writes a family's file, and checks its cells and checksums with HBase's reader. */
  private Path write(String family, RandomCells cells, HFileOptions options) throws IOException {
    List<KeyValue> written = cells.in(Bytes.toBytes(family));
    Path file =
        write(Files.createDirectory(folder.resolve(family)).resolve("cafe"), written, options);
    assertThat(HBaseFiles.read(file))
        .as(family)
        .usingElementComparator((a, b) -> a.equals(b) && CellUtil.matchingValue(a, b) ? 0 : 1)
        .isEqualTo(written);
    assertThat(HFile.getAndResetChecksumFailuresCount()).as(family).isZero();
    return file;
  }

  static Path write(Path file, List<KeyValue> cells, HFileOptions options) throws IOException {
    Cell cell = new Cell();
    try (HFileWriter writer = new HFileWriter(Files.newOutputStream(file), options)) {
      for (KeyValue from : cells) {
        cell.row().set(ByteView.of(CellUtil.cloneRow(from)));
        cell.family().set(ByteView.of(CellUtil.cloneFamily(from)));
        cell.qualifier().set(ByteView.of(CellUtil.cloneQualifier(from)));
        cell.value().set(ByteView.of(CellUtil.cloneValue(from)));
        cell.setTimestamp(from.getTimestamp());
        cell.setType(from.getTypeByte());
        writer.append(cell, true);
      }
      writer.finish();
    }
    return file;
  }

  private void assertServedLikeItsOwn(RandomCells cells) throws IOException {
    HBaseFiles.write(folder, ColumnFamilyDescriptorBuilder.of(OWN), cells.in(OWN));
    TableName name = TableName.valueOf(folder.getFileName().toString());
    var table = TableDescriptorBuilder.newBuilder(name);
    for (Path file : HBaseFiles.list(folder)) {
      byte[] family = Bytes.toBytes(file.getParent().getFileName().toString());
      table.setColumnFamily(
          ColumnFamilyDescriptorBuilder.newBuilder(family).setMaxVersions(3).build());
    }
    hbase.admin().createTable(table.build());
    HBaseFiles.loadWhole(hbase, name, folder);

    HRegion region = hbase.regions(name).get(0);
    Map<String, List<String>> expected = RegionReads.answers(region, OWN, cells);
    assertThat(expected.values()).noneMatch(List::isEmpty);
    for (byte[] family : region.getTableDescriptor().getColumnFamilyNames()) {
      RegionReads.answers(region, family, cells)
          .forEach(
              (read, lines) ->
                  assertSame(read + " of " + Bytes.toString(family), lines, expected.get(read)));
    }
    assertThat(HFile.getAndResetChecksumFailuresCount()).isZero();
  }
}
