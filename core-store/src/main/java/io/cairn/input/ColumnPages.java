package io.cairn.input;

import static org.apache.parquet.column.ValuesType.DEFINITION_LEVEL;
import static org.apache.parquet.column.ValuesType.VALUES;

import java.io.IOException;
import java.util.Objects;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesReader;
import org.jspecify.annotations.Nullable;

/**
 * Walks the rows of a flat column in one row group, with Parquet's own decoders. Its ColumnReader
 * pays at every value for nesting that is not there, and cannot pass over a page undecoded.
 */
final class ColumnPages {
  private final ColumnDescriptor column;
  private final PageReader pages;
  private final boolean chained;
  private final @Nullable Dictionary dictionary;

  /** Whether each row has a value; null if all have. */
  private @Nullable ValuesReader levels;

  private @Nullable ValuesReader values;
  private int rowsInPage;

  /**
   * @param chained whether a page may depend on the one before, as with parquet-mr before 1.8
   */
  ColumnPages(ColumnDescriptor column, PageReader pages, boolean chained) throws IOException {
    this.column = column;
    this.pages = pages;
    this.chained = chained;
    DictionaryPage page = pages.readDictionaryPage();
    this.dictionary = page == null ? null : page.getEncoding().initDictionary(column, page);
  }

  /** The decoder from which the caller must take the next row's value, or null if that is NULL. */
  @Nullable ValuesReader next() throws IOException {
    while (rowsInPage == 0) {
      open(nextPage());
    }
    rowsInPage--;
    return levels == null || levels.readInteger() != 0 ? values : null;
  }

  void skip(long rows) throws IOException {
    long left = rows;
    while (left > 0) {
      if (rowsInPage == 0) {
        DataPage page = nextPage();
        if (page.getValueCount() <= left && !chained) {
          left -= page.getValueCount();
        } else {
          open(page);
        }
      } else {
        ValuesReader unwanted = next();
        if (unwanted != null) {
          unwanted.skip();
        }
        left--;
      }
    }
  }

  private DataPage nextPage() throws IOException {
    DataPage page = pages.readPage();
    if (page == null || page.getValueCount() < 0) {
      throw new IOException("the pages of " + column + " do not match the rows of their group");
    }
    return page;
  }

  private void open(DataPage page) throws IOException {
    rowsInPage = page.getValueCount();
    boolean optional = column.getMaxDefinitionLevel() > 0;
    if (page instanceof DataPageV1 joined) {
      ByteBufferInputStream in = joined.getBytes().toInputStream();
      if (optional) {
        levels = start(joined.getDlEncoding().getValuesReader(column, DEFINITION_LEVEL), in);
      }
      openValues(joined.getValueEncoding(), in);
    } else {
      DataPageV2 parted = (DataPageV2) page;
      if (optional) {
        // The same runs as in version 1, but without their length in front.
        BytesInput runs = parted.getDefinitionLevels();
        BytesInput sized = BytesInput.concat(BytesInput.fromInt((int) runs.size()), runs);
        levels = start(new RunLengthBitPackingHybridValuesReader(1), sized.toInputStream());
      }
      openValues(parted.getDataEncoding(), parted.getData().toInputStream());
    }
  }

  private void openValues(Encoding encoding, ByteBufferInputStream in) throws IOException {
    ValuesReader decoder =
        encoding.usesDictionary()
            ? encoding.getDictionaryBasedValuesReader(
                column, VALUES, Objects.requireNonNull(dictionary, "a dictionary is missing"))
            : encoding.getValuesReader(column, VALUES);
    if (chained
        && values instanceof RequiresPreviousReader
        && decoder instanceof RequiresPreviousReader follower) {
      follower.setPreviousReader(values);
    }
    values = start(decoder, in);
  }

  private ValuesReader start(ValuesReader decoder, ByteBufferInputStream in) throws IOException {
    decoder.initFromPage(rowsInPage, in);
    return decoder;
  }
}
