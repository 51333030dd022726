package io.cairn.input;

import static org.apache.parquet.column.Encoding.DELTA_BYTE_ARRAY;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cairn.cell.ByteString;
import io.cairn.schema.ValueText;
import java.io.IOException;
import java.lang.reflect.Field;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Every n-th row of a piece of a Parquet file. */
final class ParquetRecords implements Records {
  private final Piece piece;
  private final long step;
  private final ParquetFileReader reader;
  private final MessageType schema;
  private final ParquetColumn[] columns;
  private final List<Field> fields;
  private final long end;

  private int nextGroup;
  private long groupEnd;

  /** The row that the columns stand at. */
  private long row;

  private long nextRow;

  ParquetRecords(Piece piece, long step, Predicate<String> wanted, ZoneId zone, Configuration conf)
      throws IOException {
    this.piece = piece;
    this.step = step;
    this.reader = ParquetFormat.openFile(piece.file(), conf);
    try {
      List<Type> types =
          reader.getFileMetaData().getSchema().getFields().stream()
              .filter(type -> wanted.test(type.getName()))
              .toList();
      this.columns =
          types.stream()
              .map(t -> new ParquetColumn(piece.file(), t, zone))
              .toArray(ParquetColumn[]::new);
      this.schema = new MessageType("row", types);
    } catch (RuntimeException e) {
      reader.close();
      throw e;
    }
    reader.setRequestedSchema(schema);
    this.fields = List.of(columns).stream().map(ParquetColumn::field).toList();
    this.end = Math.min(piece.end(), reader.getRecordCount());
    this.nextRow = piece.start();
  }

  @Override
  public boolean next() {
    if (nextRow >= end) {
      row = end - 1;
      return false;
    }
    try {
      if (nextRow >= groupEnd) {
        openGroup();
      }
      for (ParquetColumn column : columns) {
        column.advance();
      }
    } catch (IOException | RuntimeException e) {
      throw ParquetFormat.unreadable(piece.file(), e);
    }
    row = nextRow;
    nextRow += step;
    return true;
  }

  private void openGroup() throws IOException {
    long groupStart = groupEnd;
    while (nextRow >= groupEnd) {
      groupStart = groupEnd;
      groupEnd += reader.getRowGroups().get(nextGroup++).getRowCount();
    }
    if (columns.length == 0) {
      return;
    }
    String writer = reader.getFileMetaData().getCreatedBy();
    boolean chained = CorruptDeltaByteArrays.requiresSequentialReads(writer, DELTA_BYTE_ARRAY);
    PageReadStore group = reader.readRowGroup(nextGroup - 1);
    List<ColumnPages> leaves = new ArrayList<>();
    for (ColumnDescriptor leaf : schema.getColumns()) {
      leaves.add(new ColumnPages(leaf, group.getPageReader(leaf), chained));
    }
    Iterator<ColumnPages> unclaimed = leaves.iterator();
    long count = (Math.min(end, groupEnd) - nextRow - 1) / step + 1;
    for (ParquetColumn column : columns) {
      column.start(unclaimed, nextRow - groupStart, step, count);
    }
  }

  @Override
  public void read(FieldSink sink) {
    for (int i = 0; i < columns.length; i++) {
      if (columns[i].hasValue()) {
        sink.value(i, columns[i].values(), columns[i].row());
      }
    }
  }

  ParquetColumn column(int field) {
    return columns[field];
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public long position() {
    return row - piece.start() + 1;
  }

  @Override
  public ByteString original() {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    for (ParquetColumn column : columns) {
      String name = column.field().name();
      try {
        object.put(
            name, column.hasValue() ? ValueText.format(column.values(), column.row()) : null);
      } catch (BadRecordException e) {
        object.put(name, e.getMessage());
      }
    }
    return ByteString.utf8(object.toString());
  }

  @Override
  public double progress() {
    return end == piece.start() ? 1 : Math.min(1, (double) position() / (end - piece.start()));
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
