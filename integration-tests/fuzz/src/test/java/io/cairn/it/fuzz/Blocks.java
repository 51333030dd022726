package io.cairn.it.fuzz;

import static io.cairn.it.fuzz.Fuzzer.isAccepted;
import static java.util.Objects.requireNonNull;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.CellType;
import io.cairn.cell.FlatCursor;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.RowCursor;
import io.cairn.cell.SplitPoints;
import io.cairn.fs.PositionedInput;
import io.cairn.hfile.BlockCache;
import io.cairn.hfile.BlockEncoding;
import io.cairn.hfile.BloomType;
import io.cairn.hfile.CacheUser;
import io.cairn.hfile.CachedFile;
import io.cairn.hfile.CellExtra;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileCheck;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.HFileWriter;
import io.cairn.hfile.ZstdFraming;
import io.cairn.plan.BatchReader;
import io.cairn.plan.FilePart;
import io.cairn.plan.HBaseFile;
import io.cairn.plan.MobOpener;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.scan.Tags;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configuration;

/**
 * A whole HFile, without the padding of its trailer. Every block is given the right checksum, so
 * the decoders get all that the fuzzer makes up. Where a file is sound, the fast paths must agree
 * with the general one.
 */
final class Blocks implements Target {
  private static final int HEADER = 33;
  private static final int CHECKED_SIZE = 29;
  private static final int TRAILER = 4096;
  private static final int KEPT_OF_TRAILER = 100;
  private static final int VERSION = 0x03000003;
  private static final List<String> QUALIFIERS = List.of("a", "bb", "longer-than-a-word");
  private static final Schema MAPPING =
      Mappings.parse("k BINARY :key, a INT f:a, b BINARY f:bb, c BINARY f:longer-than-a-word");

  private final Configuration conf = new Configuration(false);

  @Override
  public List<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    HFileOptions plain = HFileOptions.DEFAULT.withCompression(Compression.NONE).withBlockSize(400);
    for (BlockEncoding encoding : BlockEncoding.values()) {
      seeds.add(file(plain.withEncoding(encoding), Set.of()));
      seeds.add(file(plain.withEncoding(encoding), Set.of(CellExtra.values())));
    }
    for (String codec : List.of("GZ", "SNAPPY", "LZ4", "ZSTD")) {
      seeds.add(file(plain.withCompression(Compression.valueOf(codec)), Set.of()));
    }
    seeds.add(
        file(
            plain.withCompression(Compression.ZSTD).withZstdFraming(ZstdFraming.HADOOP), Set.of()));
    seeds.add(file(plain.withBloom(BloomType.ROWCOL), Set.of()));
    return seeds;
  }

  private static byte[] file(HFileOptions options, Set<CellExtra> extras) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (HFileWriter writer = new HFileWriter(out, options, extras)) {
      Cell cell = new Cell();
      cell.family().set(text("f"));
      for (int i = 0; i < 8 * QUALIFIERS.size(); i++) {
        cell.row().set(text("row" + i / QUALIFIERS.size()));
        cell.qualifier().set(text(QUALIFIERS.get(i % QUALIFIERS.size())));
        cell.value().set(text("v" + (100 + i / 2)));
        cell.setTimestamp(1000 + i / 9);
        cell.setType(i == 13 ? CellType.DELETE_COLUMN : CellType.PUT);
        boolean tagged = !extras.isEmpty() && i % 7 == 0;
        cell.tags().set(tagged ? Tags.putTtl(new ByteBuilder(), 1L << 50).view() : text(""));
        writer.append(cell, true);
      }
      writer.finish();
    }
    return Arrays.copyOf(out.toByteArray(), out.size() - TRAILER + KEPT_OF_TRAILER);
  }

  private static ByteView text(String text) {
    return ByteString.utf8(text).view();
  }

  @Override
  public void run(byte[] input) throws IOException {
    byte[] file = seal(input);
    OneFile.hold(file, conf);
    try (HFileReader reader = HFileReader.open(PositionedInput.of("file", file))) {
      List<Long> rowCounts = new ArrayList<>();
      List<List<String>> answers = new ArrayList<>();
      boolean sound =
          isAccepted(() -> rowCounts.add(HFileCheck.run(reader, cell -> {}).rowCount()));
      isAccepted(() -> rowCounts.add(countCached(reader, false)));
      isAccepted(() -> rowCounts.add(countCached(reader, true)));
      isAccepted(() -> reader.boundaries(KeyRange.ALL, 1));
      isAccepted(() -> fromCells(plan(file, KeyRange.row(ByteString.utf8("row5")))));
      isAccepted(() -> answers.add(fromCells(plan(file, KeyRange.ALL))));
      isAccepted(() -> answers.add(fromColumns(plan(file, KeyRange.ALL))));
      if (sound && (Set.copyOf(rowCounts).size() > 1 || Set.copyOf(answers).size() > 1)) {
        throw new AssertionError("reads of a sound file differ: " + rowCounts + answers);
      }
    }
  }

  /** Pads the trailer, and sums each block that has one span. */
  private static byte[] seal(byte[] input) {
    byte[] file =
        Arrays.copyOf(input, Math.max(KEPT_OF_TRAILER, input.length) + TRAILER - KEPT_OF_TRAILER);
    Bytes.putInt(file, file.length - Integer.BYTES, VERSION);
    for (int at = 0, end = file.length - TRAILER; at + HEADER <= end; ) {
      int checked = Bytes.getInt(file, at + CHECKED_SIZE);
      if (checked < HEADER || checked > end - at) {
        break;
      }
      CRC32C checksum = new CRC32C();
      checksum.update(file, at, checked);
      Bytes.putInt(file, at + checked, (int) checksum.getValue());
      at += checked + Integer.BYTES;
    }
    return file;
  }

  private static long countCached(HFileReader reader, boolean reversed) throws IOException {
    try (CacheUser user = new CacheUser(new BlockCache(1 << 20))) {
      RowCursor rows =
          new CachedFile(reader, user, OptionalLong.empty(), false)
              .rows(KeyRanges.ALL, new TreeSet<>(), reversed);
      long count = 0;
      for (boolean more = rows.seek(KeyRange.ALL); more; more = rows.next(), count++) {
        for (FlatCursor cells = rows.row().cells(); cells.next(); ) {
          requireNonNull(cells.cell().value().copy());
        }
      }
      return count;
    }
  }

  private static ScanSplit plan(byte[] file, KeyRange keys) {
    HBaseFile stored =
        new HBaseFile("f", "0", List.of(OneFile.PATH), file.length, KeyRange.ALL, FilePart.WHOLE);
    Source source =
        Source.ofHBase(
            "file",
            OneFile.PATH,
            List.of(Family.named("f")),
            SplitPoints.NONE,
            List.of(stored),
            MobOpener.NONE);
    return ScanPlan.of(source, ScanSpec.all().withNow(0).asOneScan(keys), Projection.of(MAPPING))
        .whole();
  }

  /** The values of the two binary columns, each after its row. */
  private List<String> fromCells(ScanSplit split) throws IOException {
    List<String> values = new ArrayList<>();
    try (CellCursor cells = split.openCells(conf)) {
      while (cells.next()) {
        if (QUALIFIERS.indexOf(cells.cell().qualifier().toString()) > 0) {
          values.add(cells.cell().row() + "=" + cells.cell().value());
        }
      }
    }
    return values;
  }

  private List<String> fromColumns(ScanSplit split) throws IOException {
    List<String> values = new ArrayList<>();
    try (BatchReader rows = split.openBatches(conf)) {
      for (ColumnBatch batch = rows.batch(); rows.next(); ) {
        for (int row = 0; row < batch.size(); row++) {
          for (int column = 2; column < batch.columnCount(); column++) {
            if (!batch.vector(column).isNull(row)) {
              values.add(batch.vector(0).getBytes(row) + "=" + batch.vector(column).getBytes(row));
            }
          }
        }
      }
    }
    return values;
  }
}
