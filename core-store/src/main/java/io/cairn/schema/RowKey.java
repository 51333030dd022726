package io.cairn.schema;

import static java.util.stream.Collectors.joining;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.io.Serializable;
import java.util.List;

/** A row key: its parts, one after another. Batches here hold every column of the schema. */
public record RowKey(List<KeyPart> parts) implements Serializable {
  public RowKey {
    parts = List.copyOf(parts);
  }

  /** The positions of the key's columns, in key order. */
  public List<Integer> columns() {
    return parts.stream().map(KeyPart::column).toList();
  }

  /** Whether the key is nothing but the bytes of one string or binary column. */
  public boolean isPlainBytes() {
    return parts.size() == 1 && parts.get(0) instanceof OrderedBytes part && !part.terminated();
  }

  /**
   * Appends the key of a row whose key columns are not NULL.
   *
   * @throws BadValueException if no row can have this key
   */
  public void encode(ColumnBatch batch, int row, ByteBuilder key) {
    int start = key.length();
    for (int i = 0; i < parts.size(); i++) {
      KeyPart part = parts.get(i);
      part.encode(batch.vector(part.column()), row, key);
    }
    checkLength(key.length() - start);
  }

  /** Refuses the length of a key that no row can have. */
  public static void checkLength(int length) {
    if (length == 0) {
      throw new BadValueException("the row key is empty");
    }
    if (length > Cell.MAX_ROW_LENGTH) {
      throw new BadValueException(
          "the row key has " + length + " bytes; the limit is " + Cell.MAX_ROW_LENGTH);
    }
  }

  /**
   * Reads a key into the vectors of its columns, which are indexed by schema position.
   *
   * @throws BadValueException if the key does not have this shape
   */
  public void decode(ByteView key, ColumnVector[] vectors, int row) {
    int position = key.offset();
    for (int i = 0; i < parts.size(); i++) {
      KeyPart part = parts.get(i);
      position = part.decode(key, position, vectors[part.column()], row);
    }
    if (position != key.end()) {
      throw new BadValueException(
          "the key has " + (key.end() - position) + " bytes after its last part");
    }
  }

  /** The key, or the start of one, for the values of the first key columns as users type them. */
  public ByteString parse(List<Column> columns, List<String> values) {
    if (values.size() > parts.size()) {
      throw new UsageException(
          values.size() + " values are too many for the key (" + describe(columns) + ")");
    }
    ByteBuilder key = new ByteBuilder();
    for (int i = 0; i < values.size(); i++) {
      Column column = columns.get(parts.get(i).column());
      ColumnVector value = new ColumnVector(column.type(), 1);
      try {
        ValueParser.DEFAULT.parse(ByteString.utf8(values.get(i)).view(), value, 0);
        parts.get(i).encode(value, 0, key);
      } catch (BadValueException e) {
        throw new UsageException(
            "key column " + Names.quote(column.name()) + ": " + e.getMessage());
      }
    }
    return key.copy();
  }

  /** A key for people to read: its values, or its bytes if it is not a whole key of this shape. */
  public String format(List<Column> columns, ByteView key) {
    ColumnVector[] vectors =
        columns.stream().map(c -> new ColumnVector(c.type(), 1)).toArray(ColumnVector[]::new);
    try {
      decode(key, vectors, 0);
    } catch (BadValueException e) {
      return key.toString();
    }
    return Names.printable(
        columns().stream().map(i -> ValueText.format(vectors[i], 0)).collect(joining(", ")));
  }

  String describe(List<Column> columns) {
    return parts.stream().map(part -> part.describe(columns)).collect(joining(", "));
  }
}
