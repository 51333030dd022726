package io.cairn.input;

import java.util.HashMap;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;

/**
 * A row group of flat columns, less the pages that end before a row. Several readers share a large
 * group, and each would otherwise decode all that lies before its part.
 */
final class LaterPages implements PageReadStore {
  private final PageReadStore group;
  private final long firstRow;
  private final Map<ColumnDescriptor, Long> dropped = new HashMap<>();

  LaterPages(PageReadStore group, long firstRow) {
    this.group = group;
    this.firstRow = firstRow;
  }

  /** The row that a column starts at, once its first page has been read. */
  long startOf(ColumnDescriptor column) {
    return dropped.getOrDefault(column, 0L);
  }

  @Override
  public long getRowCount() {
    return group.getRowCount();
  }

  @Override
  public PageReader getPageReader(ColumnDescriptor column) {
    PageReader pages = group.getPageReader(column);
    return new PageReader() {
      private long rowsPassed;

      @Override
      public DictionaryPage readDictionaryPage() {
        return pages.readDictionaryPage();
      }

      @Override
      public long getTotalValueCount() {
        return pages.getTotalValueCount();
      }

      @Override
      public DataPage readPage() {
        while (true) {
          DataPage page = pages.readPage();
          rowsPassed += page.getValueCount();
          if (rowsPassed > firstRow) {
            return page;
          }
          dropped.put(column, rowsPassed);
        }
      }
    };
  }
}
