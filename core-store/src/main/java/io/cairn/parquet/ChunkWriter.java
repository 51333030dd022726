package io.cairn.parquet;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.Bytes;
import io.cairn.schema.ColumnVector;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Writes one leaf column of one row group, a page for each batch, or for several if a flat column
 * has few values in them. A page is
 *
 * <pre>
 * repetition levels   in an array or a map: 4-byte little-endian length, {@link RunLengths}
 * definition levels   unless the column is required: the same
 * values              PLAIN, or a byte of bit width and dictionary ids as {@link RunLengths}
 * </pre>
 *
 * A chunk uses its dictionary until that stops paying, and is PLAIN from that page on.
 */
final class ChunkWriter {
  private static final int LARGEST_DICTIONARY_BYTES = 1 << 20;
  private static final int VALUES_TO_JUDGE_BY = 256;
  private static final double MOST_DISTINCT_SHARE = 0.95;

  // A page ends with the batch that reaches any of these. Smaller ones are slow to compress.
  private static final int PAGE_VALUES = 2048;
  private static final int PAGE_ROWS = 16_384;
  private static final int PAGE_BYTES = 64 << 10;

  // Version 1 of the format, which every reader knows, has this name for both kinds of page.
  @SuppressWarnings("deprecation")
  private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

  /** Working memory for one page, which the writers of a file take in turns. */
  static final class Scratch {
    private final ByteBuilder page = new ByteBuilder();
    private int[] rows = RunLengths.newArray(0);
    private int[] numbers = RunLengths.newArray(0);
    private int[] repetitions = RunLengths.newArray(0);
    private int capacity;

    private void startPage(int valueCount) {
      page.clear();
      if (valueCount > capacity) {
        capacity = valueCount;
        rows = RunLengths.newArray(capacity);
        numbers = RunLengths.newArray(capacity);
        repetitions = RunLengths.newArray(capacity);
      }
    }
  }

  private final ColumnDescriptor column;
  private final PageWriter pages;
  private final Scratch scratch;
  private final ValueEncoder encoder;
  private final ValueDictionary dictionary = new ValueDictionary();
  private final @Nullable KeyFilter filter;
  private boolean usesDictionary;
  private long valuesLookedUp;

  /** How many of the dictionary's values the pages need; -1 while no page refers to it. */
  private int dictionarySize = -1;

  // The open page. Its values are either ids or PLAIN.
  private final PresenceBits presence = new PresenceBits();
  private final ByteBuilder plain = new ByteBuilder(0);
  private int[] ids = RunLengths.newArray(0);
  private int valueCount;
  private Statistics<?> statistics;

  ChunkWriter(ColumnDescriptor column, PageWriter pages, Scratch scratch, boolean filtered) {
    PrimitiveTypeName type = column.getPrimitiveType().getPrimitiveTypeName();
    this.column = column;
    this.pages = pages;
    this.scratch = scratch;
    this.statistics = Statistics.createStats(column.getPrimitiveType());
    this.usesDictionary = type != PrimitiveTypeName.BOOLEAN;
    this.encoder =
        type == PrimitiveTypeName.BINARY || type == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY
            ? new BytesEncoder(type)
            : new NumberEncoder(type);
    this.filter =
        filtered && KeyFilter.suits(type)
            ? new KeyFilter(encoder, column.getPrimitiveType())
            : null;
  }

  /** Appends rows of a column that is not nested. */
  void writeRows(ColumnVector values, int rowCount) throws IOException {
    scratch.startPage(rowCount);
    int[] rows = scratch.rows;
    int present = 0;
    for (int row = 0; row < rowCount; row++) {
      rows[present] = row;
      present += values.isNull(row) ? 0 : 1;
    }
    addValues(values, present);
    presence.add(rowCount, rows, present);
    // Booleans are packed in bytes, to which no more can be added.
    if (valueCount >= PAGE_VALUES
        || presence.rows() >= PAGE_ROWS
        || plain.length() >= PAGE_BYTES
        || column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BOOLEAN) {
      endFlatPage();
    }
  }

  private void endFlatPage() throws IOException {
    if (presence.rows() > 0) {
      scratch.page.clear();
      if (column.getMaxDefinitionLevel() > 0) {
        putSized(page -> presence.encode(valueCount, page));
      }
      endPage(presence.rows(), presence.rows());
      presence.clear();
    }
  }

  void writeNested(NestedLeaf leaf, int rowCount) throws IOException {
    scratch.startPage(leaf.mostLevels(rowCount));
    leaf.shred(rowCount, scratch.repetitions, scratch.numbers, scratch.rows);
    putLevels(scratch.repetitions, leaf.levelCount(), column.getMaxRepetitionLevel());
    putLevels(scratch.numbers, leaf.levelCount(), column.getMaxDefinitionLevel());
    addValues(leaf.values(), leaf.valueCount());
    endPage(leaf.levelCount(), rowCount);
  }

  private void putLevels(int[] levels, int count, int greatest) {
    if (greatest > 0) {
      putSized(page -> RunLengths.encode(levels, count, RunLengths.bitsFor(greatest), page));
    }
  }

  private void putSized(Consumer<ByteBuilder> levels) {
    ByteBuilder page = scratch.page.putInt(0);
    int start = page.length();
    levels.accept(page);
    Bytes.putInt(page.array(), start - Integer.BYTES, Integer.reverseBytes(page.length() - start));
  }

  /** Adds the values at the first {@code present} of the scratch rows. */
  private void addValues(ColumnVector values, int present) throws IOException {
    if (usesDictionary && !lookUp(values, present)) {
      endFlatPage();
      usesDictionary = false;
    }
    if (usesDictionary) {
      dictionarySize = dictionary.size();
      ids = RunLengths.grown(ids, valueCount + present);
      System.arraycopy(scratch.numbers, 0, ids, valueCount, present);
    } else {
      encoder.writePlain(values, scratch.rows, present, plain);
    }
    valueCount += present;
    if (present > 0) {
      encoder.addBounds(values, scratch.rows, present, statistics);
      if (filter != null) {
        filter.add(values, scratch.rows, present);
      }
    }
  }

  /** Writes the open page, whose levels are in the scratch page. */
  private void endPage(int levelCount, int rowCount) throws IOException {
    ByteBuilder page = scratch.page;
    if (usesDictionary) {
      int bits = RunLengths.bitsFor(Math.max(0, dictionarySize - 1));
      RunLengths.encode(ids, valueCount, bits, page.putByte(bits));
    } else {
      page.put(plain.view());
    }
    statistics.incrementNumNulls(levelCount - (long) valueCount);
    pages.writePage(
        BytesInput.from(page.array(), 0, page.length()),
        levelCount,
        rowCount,
        statistics,
        Encoding.RLE,
        Encoding.RLE,
        usesDictionary ? DICTIONARY : Encoding.PLAIN);
    plain.clear();
    valueCount = 0;
    statistics = Statistics.createStats(column.getPrimitiveType());
  }

  /** Finds the ids of a page's values, and tells whether the dictionary is still worth using. */
  private boolean lookUp(ColumnVector values, int present) {
    encoder.lookUp(values, scratch.rows, present, dictionary, scratch.numbers);
    valuesLookedUp += present;
    return dictionary.plain().length() <= LARGEST_DICTIONARY_BYTES
        && (valuesLookedUp < VALUES_TO_JUDGE_BY
            || dictionary.size() <= valuesLookedUp * MOST_DISTINCT_SHARE);
  }

  /** The memory that the chunk holds until its row group is written. */
  long bufferedBytes() {
    return pages.getMemSize()
        + dictionary.memoryBytes()
        + plain.array().length
        + (long) Integer.BYTES * ids.length
        + (filter == null ? 0 : filter.memoryBytes());
  }

  /** About what the chunk will take in the file. */
  long storedBytes() {
    return pages.getMemSize()
        + plain.length()
        + dictionary.plainLength(Math.max(0, dictionarySize));
  }

  /** Completes the chunk, in a row group that the file has begun. */
  void finish(ParquetFileWriter file) throws IOException {
    endFlatPage();
    if (filter != null) {
      file.addBloomFilter(
          String.join(".", column.getPath()),
          filter.build(usesDictionary ? dictionarySize : Integer.MAX_VALUE));
    }
    if (dictionarySize >= 0) {
      BytesInput values =
          BytesInput.from(dictionary.plain().array(), 0, dictionary.plainLength(dictionarySize));
      pages.writeDictionaryPage(new DictionaryPage(values, dictionarySize, DICTIONARY));
    }
  }
}
