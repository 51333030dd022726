package io.cairn.parquet;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.Bytes;
import io.cairn.schema.ColumnVector;
import java.io.IOException;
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
 * Writes one leaf column of one row group, a page for each batch. A page is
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

  ChunkWriter(ColumnDescriptor column, PageWriter pages, Scratch scratch, boolean filtered) {
    PrimitiveTypeName type = column.getPrimitiveType().getPrimitiveTypeName();
    this.column = column;
    this.pages = pages;
    this.scratch = scratch;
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

  /** Writes a page of a column that is not nested. */
  void writeRows(ColumnVector values, int rowCount) throws IOException {
    scratch.startPage(rowCount);
    int[] rows = scratch.rows;
    int[] levels = scratch.numbers;
    int present = 0;
    for (int row = 0; row < rowCount; row++) {
      int level = values.isNull(row) ? 0 : 1;
      levels[row] = level;
      rows[present] = row;
      present += level;
    }
    putLevels(levels, rowCount, column.getMaxDefinitionLevel());
    finishPage(values, present, rowCount, rowCount);
  }

  void writeNested(NestedLeaf leaf, int rowCount) throws IOException {
    scratch.startPage(leaf.mostLevels(rowCount));
    leaf.shred(rowCount, scratch.repetitions, scratch.numbers, scratch.rows);
    putLevels(scratch.repetitions, leaf.levelCount(), column.getMaxRepetitionLevel());
    putLevels(scratch.numbers, leaf.levelCount(), column.getMaxDefinitionLevel());
    finishPage(leaf.values(), leaf.valueCount(), leaf.levelCount(), rowCount);
  }

  private void putLevels(int[] levels, int count, int greatest) {
    if (greatest > 0) {
      ByteBuilder page = scratch.page.putInt(0);
      int start = page.length();
      RunLengths.encode(levels, count, RunLengths.bitsFor(greatest), page);
      Bytes.putInt(
          page.array(), start - Integer.BYTES, Integer.reverseBytes(page.length() - start));
    }
  }

  private void finishPage(ColumnVector values, int present, int levelCount, int rowCount)
      throws IOException {
    ByteBuilder page = scratch.page;
    usesDictionary = usesDictionary && lookUp(values, present);
    if (usesDictionary) {
      dictionarySize = dictionary.size();
      int bits = RunLengths.bitsFor(Math.max(0, dictionarySize - 1));
      RunLengths.encode(scratch.numbers, present, bits, page.putByte(bits));
    } else {
      encoder.writePlain(values, scratch.rows, present, page);
    }
    Statistics<?> statistics = Statistics.createStats(column.getPrimitiveType());
    statistics.incrementNumNulls(levelCount - (long) present);
    if (present > 0) {
      encoder.addBounds(values, scratch.rows, present, statistics);
      if (filter != null) {
        filter.add(values, scratch.rows, present);
      }
    }
    pages.writePage(
        BytesInput.from(page.array(), 0, page.length()),
        levelCount,
        rowCount,
        statistics,
        Encoding.RLE,
        Encoding.RLE,
        usesDictionary ? DICTIONARY : Encoding.PLAIN);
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
        + (filter == null ? 0 : filter.memoryBytes());
  }

  /** About what the chunk will take in the file. */
  long storedBytes() {
    return pages.getMemSize() + dictionary.plainLength(Math.max(0, dictionarySize));
  }

  /** Completes the chunk, in a row group that the file has begun. */
  void finish(ParquetFileWriter file) throws IOException {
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
